package dev.slurmvis.operator.plan;

import static dev.slurmvis.operator.plan.InvalidSpecException.parsing;

import dev.slurmvis.api.Backend;
import dev.slurmvis.api.DisplaySpec;
import dev.slurmvis.api.Durations;
import dev.slurmvis.api.Launch;
import dev.slurmvis.api.Ledger.Adjustable;
import dev.slurmvis.api.MemorySizes;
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
        Plan plan = new Plan(
                slurm(layers.part(Launch::slurm), adjustable.timeLimitMinutes()),
                new Plan.Display(
                        parsing(
                                "display.backend",
                                display.required("display.backend", DisplaySpec::backend),
                                Backend::parse),
                        adjustable.resolution(),
                        display.first(DisplaySpec::vnc).orElse(true)),
                layers.first(Launch::modules).orElse(List.of()),
                AppPlanner.resolve(layers.part(Launch::app)),
                adjustable.idleTimeoutSeconds());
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
                timeLimit == null ? inherited.timeLimitMinutes() : minutes(timeLimit));
    }

    public static Adjustable adjustableOf(Plan plan) {
        return new Adjustable(
                plan.display().resolution(),
                plan.idleTimeoutSeconds(),
                plan.slurm().timeLimitMinutes());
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
                values.idleTimeoutSeconds());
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
                minutes(layers.part(Launch::slurm).required("slurm.timeLimit", SlurmSpec::timeLimit)));
    }

    private static Plan.Slurm slurm(Layers<SlurmSpec> layers, int timeLimitMinutes) throws InvalidSpecException {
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
                layers.first(SlurmSpec::requeue).orElse(false));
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
