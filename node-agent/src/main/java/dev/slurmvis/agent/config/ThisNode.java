package dev.slurmvis.agent.config;

/** The node that this agent serves: its name in Kubernetes, its host name and its address. */
public record ThisNode(String name, String host, String address) {}
