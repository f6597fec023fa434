package dev.slurmvis.daemon;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Starts informers that outlast any outage of the API server. */
public final class Watches {
    private Watches() {}

    /** Has the same thing done for an object that is new, changed or gone. Completes when the first list has arrived. */
    public static <T extends HasMetadata> CompletionStage<Void> start(
            SharedIndexInformer<T> informer, Consumer<T> onChange) {
        return informer.exceptionHandler((started, error) -> true)
                .addEventHandler(new ResourceEventHandler<T>() {
                    @Override
                    public void onAdd(T object) {
                        onChange.accept(object);
                    }

                    @Override
                    public void onUpdate(T before, T object) {
                        onChange.accept(object);
                    }

                    @Override
                    public void onDelete(T object, boolean finalStateUnknown) {
                        onChange.accept(object);
                    }
                })
                .start();
    }
}
