package dev.slurmvis.operator.session;

import static java.util.Objects.requireNonNull;

import dev.slurmvis.api.Dependency;
import dev.slurmvis.operator.lifecycle.Explanation;
import dev.slurmvis.operator.lifecycle.Reason;
import dev.slurmvis.operator.slurm.Job;
import dev.slurmvis.operator.slurm.JobRequest;
import dev.slurmvis.operator.slurm.Slurm;
import dev.slurmvis.operator.slurm.SlurmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the Slurm jobs that a session waits for, just before it is submitted. Slurm follows those that are still to
 * end. It cannot judge the others: minutes after a job's end, only slurmdbd remembers how it went.
 *
 * @param open the dependencies to leave to Slurm
 * @param obstacle what stands in the way of a submit, if anything does
 */
record JobDependencies(List<Dependency> open, @Nullable Explanation obstacle) {

    static JobDependencies sort(JobRequest request, Slurm slurm) throws SlurmException {
        List<Dependency> open = new ArrayList<>();
        for (Dependency dependency : request.after()) {
            String id = requireNonNull(dependency.job());
            List<Job> jobs = slurm.jobsOf(request.user(), id);
            Optional<Job> failure =
                    jobs.stream().filter(job -> !job.state().is("COMPLETED")).findFirst();
            if (jobs.isEmpty()) {
                return failed(
                        "Slurm knows no job " + id + " that " + request.user() + " may see. Correct slurm.after.");
            } else if (jobs.stream().anyMatch(job -> !job.state().ended())) {
                open.add(dependency);
            } else if (dependency.mustSucceed() && failure.isPresent()) {
                return failed("It waited for job " + id + ", which ended as "
                        + failure.get().state().base() + ". Name another job in slurm.after, or set `when: Ended`.");
            }
        }
        return new JobDependencies(open, null);
    }

    private static JobDependencies failed(String message) {
        return new JobDependencies(List.of(), Reason.DependencyFailed.because(message));
    }
}
