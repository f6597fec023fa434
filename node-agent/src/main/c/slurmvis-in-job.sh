#!/bin/bash
# Runs its arguments on the host, in the job. Started as `bash -l`, so the login environment is already in place.
# Settings arrive in numbered variables: they must win over the login scripts, and must not show in `ps`.

for ((slurmvis_i = 0; ; slurmvis_i++)); do
    slurmvis_name=SLURMVIS_MODULE_$slurmvis_i
    [[ -v $slurmvis_name ]] || break
    if ! type module &>/dev/null; then
        echo "slurmvis: cannot load ${!slurmvis_name}: a login shell on $HOSTNAME has no 'module' command" >&2
        exit 127
    fi
    if ! module load "${!slurmvis_name}"; then
        echo "slurmvis: cannot load the module ${!slurmvis_name}" >&2
        exit 127
    fi
    unset "$slurmvis_name"
done

cd -- "$SLURMVIS_DIRECTORY" || exit 126
if [[ $SLURMVIS_WRAPPER ]] && type -P "$SLURMVIS_WRAPPER" >/dev/null; then
    set -- "$SLURMVIS_WRAPPER" "$@"
fi
unset SLURMVIS_DIRECTORY SLURMVIS_WRAPPER

for ((slurmvis_i = 0; ; slurmvis_i++)); do
    slurmvis_name=SLURMVIS_SET_$slurmvis_i
    [[ -v $slurmvis_name ]] || break
    export "${!slurmvis_name}"
    unset "$slurmvis_name"
done

exec -- "$@"
