package dev.slurmvis.agent.host;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Tells when a file in a folder has been written. One inotify instance serves all sessions. */
public final class FolderEvents implements Runnable {
    private final WatchService service = FileSystems.getDefault().newWatchService();
    private final Map<WatchKey, Runnable> listeners = new ConcurrentHashMap<>();

    public FolderEvents() throws IOException {}

    /** Listens until the folder is removed. */
    public void listen(Path folder, Runnable listener) throws IOException {
        listeners.put(folder.register(service, StandardWatchEventKinds.ENTRY_MODIFY), listener);
    }

    @Override
    public void run() {
        try {
            while (true) {
                WatchKey key = service.take();
                key.pollEvents();
                Runnable listener = key.reset() ? listeners.get(key) : listeners.remove(key);
                if (listener != null) {
                    listener.run();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
