package dev.slurmvis.operator.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The same part of several sources, the one that wins first. */
record Layers<T>(List<T> values) {

    <R> Layers<R> part(Function<T, @Nullable R> field) {
        return new Layers<>(values.stream()
                .flatMap(layer -> Stream.ofNullable(field.apply(layer)))
                .toList());
    }

    <R> Optional<R> first(Function<T, @Nullable R> field) {
        return part(field).values.stream().findFirst();
    }

    /** An empty text is a value too: it takes back what a lower layer says. */
    @Nullable
    String text(Function<T, @Nullable String> field) {
        return first(field).map(String::strip).filter(text -> !text.isEmpty()).orElse(null);
    }

    <R> R required(String name, Function<T, @Nullable R> field) throws InvalidSpecException {
        return first(field)
                .orElseThrow(() -> new InvalidSpecException(name, "it is not set, and the site has no default"));
    }

    /** The layers down to the first that matches. */
    Layers<T> downTo(Predicate<T> last) {
        int end = (int) values.stream().takeWhile(last.negate()).count() + 1;
        return new Layers<>(values.subList(0, Math.min(end, values.size())));
    }
}
