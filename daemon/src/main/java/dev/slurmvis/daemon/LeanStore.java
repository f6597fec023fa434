package dev.slurmvis.daemon;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.function.Consumer;

/** An informer's cache. A large site has thousands of each kind, so what is never read is dropped before it is kept. */
public final class LeanStore<T extends HasMetadata> extends BasicItemStore<T> {
    /** How many objects to list at a time. */
    public static final long PAGE = 500;

    private final Consumer<T> trim;

    /** The managed fields always go. An update without them leaves them as they are. */
    public LeanStore(Consumer<T> trim) {
        super(Cache::metaNamespaceKeyFunc);
        this.trim = trim;
    }

    @Override
    public T put(String key, T object) {
        object.getMetadata().setManagedFields(null);
        trim.accept(object);
        return super.put(key, object);
    }
}
