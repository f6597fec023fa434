"""render.py DATA PICTURE: draws a data set in red."""
import sys

from paraview.simple import *

view = CreateRenderView(ViewSize=[300, 300], OrientationAxesVisibility=0, UseLight=0)
Show(OpenDataFile(sys.argv[1]), view, Ambient=1, Diffuse=0, AmbientColor=[1, 0, 0])
Render(view)
SaveScreenshot(sys.argv[2], view)
