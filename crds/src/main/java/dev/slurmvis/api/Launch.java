package dev.slurmvis.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields that say what to start. A session, its profile, its tenant and the site each give some of them. None has
 * a default in the schema, which would hide the values of the layers below.
 */
public interface Launch {
    String SLURM = "What to ask Slurm for.";
    String DISPLAY = "The screen, and how it reaches the GPU.";
    String MODULES = "Environment modules to load for whatever runs in the job, such as paraview/5.13.";
    String MODULE_NAME = "^[A-Za-z0-9_.][-A-Za-z0-9_.+/@:=~]*$";
    String APP = "The program to run. Without one, the session is a desktop with a terminal.";
    String PARAVIEW = "ParaView as the program. It takes image, env and workingDir from app.";
    String IDLE_TIMEOUT =
            "Ends the session after this long with no viewer or ParaView client, such as 1h. Off unless set;"
                    + " `never` turns an inherited value off. An edit applies at once.";
    String IDLE_ADVICE = Durations.ADVICE + "; `never` turns it off";

    @Nullable
    SlurmSpec slurm();

    @Nullable
    DisplaySpec display();

    @Nullable
    List<String> modules();

    @Nullable
    AppSpec app();

    @Nullable
    ParaViewSpec paraview();

    @Nullable
    String idleTimeout();
}
