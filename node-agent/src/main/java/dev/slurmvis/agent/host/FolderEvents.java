package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;

/** Tells when a file in a folder has been written. One inotify instance serves all sessions. */
public final class FolderEvents implements Runnable {
    private final WatchService service = FileSystems.getDefault().newWatchService();
    private final Map<WatchKey, Runnable> listeners = new HashMap<>();

    public FolderEvents() throws IOException {}

    /**
     * Calls the listener once. So a user who writes without pause costs one event each time their run looks, and cannot
     * overflow the queue that all sessions share.
     */
    public synchronized void onNextWrite(Path folder, Runnable listener) throws IOException {
        listeners.put(folder.register(service, StandardWatchEventKinds.ENTRY_MODIFY), listener);
    }

    private synchronized void fire(WatchKey key) {
        key.cancel();
        Runnable listener = listeners.remove(key);
        if (listener != null) {
            listener.run();
        }
    }

    @Override
    public void run() {
        try {
            while (true) {
                fire(service.take());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
