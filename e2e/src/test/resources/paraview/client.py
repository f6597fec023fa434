"""client.py forward|reverse PORT PICTURE: has the server draw a sphere with one colour for each rank.

With a fourth argument, it draws the picture only once that file exists.
"""
import os
import sys
import time

from paraview.simple import *

direction, port, picture = sys.argv[1:4]
connection = Connect("localhost", int(port)) if direction == "forward" else ReverseConnect(port)
if not connection:
    sys.exit("refused")
# pvpython's own sys.stdout cannot be flushed.
os.write(1, b"ranks %d\n" % connection.GetNumberOfDataPartitions())
while sys.argv[4:] and not os.path.exists(sys.argv[4]):
    time.sleep(0.1)

view = CreateRenderView(ViewSize=[300, 300], RemoteRenderThreshold=0, OrientationAxesVisibility=0)
shown = Show(ProcessIds(Input=Sphere(ThetaResolution=32)), view, Ambient=1, Diffuse=0)
ColorBy(shown, ("POINTS", "PointProcessIds"))
colours = GetColorTransferFunction("PointProcessIds")
colours.AutomaticRescaleRangeMode = "Never"
colours.ColorSpace = "RGB"
colours.RGBPoints = [0, 1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3, 1, 1, 0]
view.UseLight = 0
Render(view)
SaveScreenshot(picture, view)
print("remote", bool(view.GetClientSideObject().GetUseDistributedRenderingForRender()))
