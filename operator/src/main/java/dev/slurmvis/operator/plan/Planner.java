package dev.slurmvis.operator.plan;

import static dev.slurmvis.operator.plan.InvalidSpecException.parsing;

import dev.slurmvis.api.AppSpec;
import dev.slurmvis.api.Backend;
import dev.slurmvis.api.Dependency;
import dev.slurmvis.api.DisplaySpec;
import dev.slurmvis.api.Durations;
import dev.slurmvis.api.Launch;
import dev.slurmvis.api.Ledger.Adjustable;
import dev.slurmvis.api.MemorySizes;
import dev.slurmvis.api.ParaViewSpec;
import dev.slurmvis.api.Plan;
import dev.slurmvis.api.Resolution;
import dev.slurmvis.api.SessionSpec;
import dev.slurmvis.api.SlurmSpec;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the order of precedence: session, profile, tenant, site. Maps merge and lists replace. */
public final class Planner {
    private static final Pattern MIG_WITHOUT_GRAPHICS = Pattern.compile("(?i)[0-9]g\\.[0-9]+gb(?!.*\\+gfx)");

    private Planner() {}

    /**
     * A plan, with what must be kept to judge later edits.
     *
     * @param inherited the adjustable values that the layers below the session give
     */
    public record Resolved(Plan plan, String specDigest, Adjustable inherited) {}

    public static Resolved resolve(SessionSpec spec, @Nullable Launch profile, @Nullable Launch tenant, Launch site)
            throws InvalidSpecException {
        List<Launch> all =
                Stream.of(spec, profile, tenant, site).filter(Objects::nonNull).toList();
        Layers<Launch> layers = new Layers<>(all);
        Adjustable adjustable = adjustable(layers);
        Layers<DisplaySpec> display = layers.part(Launch::display);
        Layers<Launch> asking = new Layers<>(all.subList(0, profile == null ? 1 : 2));
        Plan.ParaView paraview = ParaViewPlanner.resolve(asking.part(Launch::paraview), layers.part(Launch::paraview));
        boolean batch = paraview != null && paraview.mode() == Plan.ParaView.Mode.Batch;
        Plan.App app = AppPlanner.resolve(layers.part(Launch::app), paraview != null);
        Plan plan = new Plan(
                slurm(layers.part(Launch::slurm), adjustable.timeLimitMinutes(), batch),
                new Plan.Display(
                        parsing(
                                "display.backend",
                                display.required("display.backend", DisplaySpec::backend),
                                Backend::parse),
                        adjustable.resolution(),
                        display.first(DisplaySpec::vnc).orElse(paraview == null)),
                layers.first(Launch::modules).orElse(List.of()),
                app,
                batch ? null : adjustable.idleTimeoutSeconds(),
                tasks(layers, app, paraview != null),
                paraview);
        if (app.image() != null && paraview != null && plan.slurm().nodes() > 1) {
            throw new InvalidSpecException(
                    "app.image",
                    "ParaView from an image runs on one node; for several, use the site's own with modules");
        }
        return new Resolved(plan, SpecDigest.of(spec), adjustable(new Layers<>(all.subList(1, all.size()))));
    }

    /** The adjustable values of an edited spec, over those that it inherited when it was submitted. */
    public static Adjustable adjust(SessionSpec spec, Adjustable inherited) throws InvalidSpecException {
        Layers<Launch> own = new Layers<>(List.of(spec));
        String resolution = own.part(Launch::display).text(DisplaySpec::resolution);
        String timeLimit = own.part(Launch::slurm).text(SlurmSpec::timeLimit);
        String idleTimeout = spec.idleTimeout();
        return new Adjustable(
                resolution == null ? inherited.resolution() : resolution(resolution),
                idleTimeout == null ? inherited.idleTimeoutSeconds() : idleSeconds(idleTimeout),
                timeLimit == null ? inherited.timeLimitMinutes() : minutes(timeLimit),
                reversePort(own).orElse(inherited.reversePort()));
    }

    public static Adjustable adjustableOf(Plan plan) {
        return new Adjustable(
                plan.display().resolution(),
                plan.idleTimeoutSeconds(),
                plan.slurm().timeLimitMinutes(),
                plan.paraview() == null ? null : plan.paraview().reversePort());
    }

    public static Plan with(Plan plan, Adjustable values) {
        Plan.Slurm s = plan.slurm();
        return new Plan(
                new Plan.Slurm(
                        s.partition(),
                        s.account(),
                        s.qos(),
                        s.reservation(),
                        s.constraint(),
                        s.nodeList(),
                        s.exclude(),
                        s.exclusive(),
                        values.timeLimitMinutes(),
                        s.nodes(),
                        s.cpusPerTask(),
                        s.memoryMiB(),
                        s.gpusPerNode(),
                        s.gpuType(),
                        s.requeue()),
                new Plan.Display(
                        plan.display().backend(),
                        values.resolution(),
                        plan.display().vnc()),
                plan.modules(),
                plan.app(),
                plan.isBatch() ? null : values.idleTimeoutSeconds(),
                plan.tasks(),
                plan.paraview() == null ? null : plan.paraview().withReversePort(values.reversePort()));
    }

    /** Only a session itself can name what it waits for. */
    public static List<Dependency> after(SessionSpec spec) {
        return new Layers<Launch>(List.of(spec))
                .part(Launch::slurm)
                .first(SlurmSpec::after)
                .orElse(List.of());
    }

    /** The name of the session's profile. Objects' names are in lower case, however it was typed. */
    public static Optional<String> profileName(SessionSpec spec) {
        return Optional.ofNullable(spec.profile())
                .filter(name -> !name.isEmpty())
                .map(name -> name.toLowerCase(Locale.ROOT));
    }

    private static Adjustable adjustable(Layers<Launch> layers) throws InvalidSpecException {
        return new Adjustable(
                resolution(layers.part(Launch::display).required("display.resolution", DisplaySpec::resolution)),
                idleSeconds(layers.first(Launch::idleTimeout).orElse("never")),
                minutes(layers.part(Launch::slurm).required("slurm.timeLimit", SlurmSpec::timeLimit)),
                reversePort(layers).orElse(null));
    }

    private static Optional<Integer> reversePort(Layers<Launch> layers) {
        return layers.part(Launch::paraview)
                .part(ParaViewSpec::server)
                .part(ParaViewSpec.Server::reverse)
                .first(ParaViewSpec.Reverse::port);
    }

    private static Plan.Tasks tasks(Layers<Launch> layers, Plan.App app, boolean paraview) throws InvalidSpecException {
        Layers<SlurmSpec> slurm = layers.part(Launch::slurm);
        boolean perTask = "pertask".equalsIgnoreCase(layers.part(Launch::app).text(AppSpec::launch));
        if (perTask && !paraview && (app.image() != null || !app.hasProgram())) {
            throw new InvalidSpecException(
                    "app.launch", "PerTask needs a command or a script, and no image: srun starts it on the nodes");
        }
        Integer perSocket = slurm.first(SlurmSpec::tasksPerSocket).orElse(null);
        if (perSocket != null && slurm.first(SlurmSpec::tasksPerNode).isEmpty()) {
            throw new InvalidSpecException(
                    "slurm.tasksPerSocket", "it is only an upper limit; say how many tasks in slurm.tasksPerNode");
        }
        return new Plan.Tasks(
                slurm.first(SlurmSpec::tasksPerNode).orElse(1),
                perSocket,
                slurm.first(SlurmSpec::nicsPerNode).orElse(0),
                "closest".equalsIgnoreCase(slurm.text(SlurmSpec::bind)),
                perTask || paraview);
    }

    private static Plan.Slurm slurm(Layers<SlurmSpec> layers, int timeLimitMinutes, boolean batch)
            throws InvalidSpecException {
        int gpus = layers.required("slurm.gpusPerNode", SlurmSpec::gpusPerNode);
        String gpuType = gpus == 0 ? null : layers.text(SlurmSpec::gpuType);
        if (gpuType != null && MIG_WITHOUT_GRAPHICS.matcher(gpuType).find()) {
            throw new InvalidSpecException(
                    "slurm.gpuType",
                    gpuType + " is a MIG slice, which has no graphics: choose a whole GPU, or a MIG type with +gfx");
        }
        return new Plan.Slurm(
                names(layers.text(SlurmSpec::partition)),
                layers.text(SlurmSpec::account),
                layers.text(SlurmSpec::qos),
                layers.text(SlurmSpec::reservation),
                layers.text(SlurmSpec::constraint),
                names(layers.text(SlurmSpec::nodeList)),
                names(layers.text(SlurmSpec::exclude)),
                layers.first(SlurmSpec::exclusive).orElse(false),
                timeLimitMinutes,
                layers.required("slurm.nodes", SlurmSpec::nodes),
                layers.required("slurm.cpusPerTask", SlurmSpec::cpusPerTask),
                mebibytes(layers.required("slurm.memory", SlurmSpec::memory)),
                gpus,
                gpuType,
                layers.first(SlurmSpec::requeue).orElse(batch));
    }

    /** People put a space after a comma, which Slurm would take for part of the name. */
    private static @Nullable String names(@Nullable String list) {
        return list == null ? null : list.replaceAll(" *, *", ",");
    }

    static int mebibytes(String text) throws InvalidSpecException {
        return parsing("slurm.memory", text, MemorySizes::parseMebibytes);
    }

    private static String resolution(String text) throws InvalidSpecException {
        return parsing("display.resolution", text, Resolution::parse).toString();
    }

    private static int minutes(String text) throws InvalidSpecException {
        return (int) parsing("slurm.timeLimit", text, Durations::parse)
                .plusSeconds(59)
                .toMinutes();
    }

    private static @Nullable Integer idleSeconds(String text) throws InvalidSpecException {
        return parsing("idleTimeout", text, Durations::parseOrNever)
                .map(time -> (int) time.toSeconds())
                .orElse(null);
    }
}
