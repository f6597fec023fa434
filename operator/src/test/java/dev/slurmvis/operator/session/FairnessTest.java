package dev.slurmvis.operator.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.slurmvis.api.SessionStatus;
import dev.slurmvis.api.VisSession;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairnessTest {
    @Test
    void oneTenantsThousandDoNotHoldUpAnothersOne() throws Exception {
        FairQueue queue = new FairQueue("test", 1);
        CompletableFuture<Void> allAdded = new CompletableFuture<>();
        List<String> done = new CopyOnWriteArrayList<>();
        queue.add("alice", allAdded::join);
        IntStream.range(0, 1000).forEach(i -> queue.add("alice", () -> done.add("alice")));
        queue.add("bob", () -> done.add("bob"));
        allAdded.complete(null);

        await().until(() -> done.size() == 1001);
        assertThat(done.indexOf("bob")).isLessThan(2);
        assertThat(queue.stop(Duration.ofSeconds(10))).isTrue();
    }

    @Test
    void aNamespaceHasItsShareOfThreadsAndEveryoneWhoIsTurnedAwayIsCalledBack() {
        Turns turns = new Turns(1);
        assertThat(turns.enter("bob", "first")).isTrue();
        assertThat(Stream.of("deleted", "second", "deleted")).noneMatch(name -> turns.enter("bob", name));
        assertThat(turns.enter("alice", "first")).isTrue();

        assertThat(turns.leave("alice", "first")).isEmpty();
        assertThat(turns.leave("bob", "first")).contains("deleted");
        assertThat(turns.leave("bob", "deleted")).contains("second");
        assertThat(turns.enter("bob", "second")).isTrue();
        assertThat(turns.leave("bob", "second")).isEmpty();
    }

    @Test
    void sessionsThatAskedBeforeAListWasBegunShareIt() throws Exception {
        FakeSlurm slurm = World.queued("{}").slurm;
        slurm.calls.clear();
        Instant now = Instant.ofEpochSecond(100);
        JobLists lists = new JobLists(slurm, () -> now);

        for (int i = 0; i < 1000; i++) {
            assertThat(lists.of("alice", now.minusSeconds(1)).jobs()).hasSize(1);
        }
        assertThat(slurm.calls).hasSize(1);
        lists.of("alice", now);
        assertThat(slurm.calls).hasSize(2);
    }

    @Test
    void aFreedSeatGoesToTheOldestWaitingSession() {
        World limited = new World("{}");
        limited.seatFree = false;
        SessionStatus waiting = limited.settle().status;
        VisSession holder = session("holder", 1, World.running("{}").status);
        VisSession older = session("z-older", 2, waiting);
        VisSession newer = session("a-newer", 3, waiting);
        Seats seats = new Seats(Stream.of(newer, older, holder));
        assertThat(seats.hasRoomFor(older, 1)).isFalse();
        assertThat(seats.hasRoomFor(holder, 1)).isTrue();
        assertThat(seats.hasRoomFor(newer, null)).isTrue();

        assertThat(seats.note(holder, World.queued("stopped: true").status)).contains("z-older");
        assertThat(seats.hasRoomFor(newer, 1)).isFalse();
        assertThat(seats.hasRoomFor(older, 1)).isTrue();
    }

    private static VisSession session(String name, int second, SessionStatus status) {
        VisSession session = new VisSession();
        session.setMetadata(new ObjectMetaBuilder()
                .withName(name)
                .withCreationTimestamp(Instant.ofEpochSecond(second).toString())
                .build());
        session.setStatus(status);
        return session;
    }
}
