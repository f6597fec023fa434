package dev.slurmvis.api;

import java.util.Map;

/** The names by which the operator and the agents find each other's objects. */
public final class Names {
    public static final String GROUP = "slurmvis.dev";
    public static final String VERSION = "v1alpha1";

    public static final String SESSION_UID = GROUP + "/session-uid";

    /** The schema holds a session's name to 63 characters, so it fits a label. */
    public static final String SESSION_NAME = GROUP + "/session-name";

    public static final String SESSION_NAMESPACE = GROUP + "/session-namespace";

    /** The key of the password that gives control of the desktop, in the access Secret and its copy. */
    public static final String PASSWORD = "password";

    /** The key of the password that only lets a viewer watch. */
    public static final String VIEW_PASSWORD = "viewPassword";

    /** The key of the number that a ParaView client must know. */
    public static final String CONNECT_ID = "connectId";

    /** The key of the file that tells a ParaView client the server and that number. */
    public static final String SERVER_FILE = "paraview.pvsc";

    private Names() {}

    /** The labels of everything that is made for a session. */
    public static Map<String, String> labels(String namespace, String name, String sessionUid) {
        return Map.of(SESSION_NAMESPACE, namespace, SESSION_NAME, name, SESSION_UID, sessionUid);
    }

    /** The Secret that the user reads, in the session's own namespace. */
    public static String accessSecret(String sessionName) {
        return sessionName + "-access";
    }

    /** The copy of the access Secret that the session's pods mount. */
    public static String podSecret(String sessionUid) {
        return "access-" + sessionUid;
    }

    /** The copy of {@code plan.app.imagePullSecrets[index]} beside the session's pods. */
    public static String pullSecret(String sessionUid, int index) {
        return "pull-" + sessionUid + "-" + index;
    }
}
