# shellcheck shell=bash
# Slurm's daemons. Each waits for the one that it needs.

as() { exec setpriv --reuid "$1" --regid "$1" --init-groups "${@:2}"; }

prepare_slurm() {
  install -o munge -g munge -m 400 "$SHARED/munge.key" /etc/munge/
  install -d -o munge -g munge /run/munge
  install -d -o slurm -g slurm /run/slurm
  if [[ $HOSTNAME == login ]]; then
    install -o slurm -g slurm -m 400 "$SHARED/jwt.key" /etc/slurm/
    install -d -o mysql -g mysql /run/mysqld
    chown slurm: /etc/slurm/slurmdbd.conf
    chmod 600 /etc/slurm/slurmdbd.conf
  fi
}

run_munged() { as munge munged --foreground --force; }

run_mariadb() { as mysql mariadbd; }

# Its first start against a new MariaDB 11.8 fails, and runit's second succeeds.
run_slurmdbd() {
  await munge --no-input
  await mariadb -e 'CREATE USER IF NOT EXISTS slurm@localhost IDENTIFIED VIA unix_socket;
    GRANT ALL ON slurm_acct_db.* TO slurm@localhost'
  as slurm slurmdbd -D -s
}

run_slurmctld() {
  await sacctmgr show cluster
  [[ $(sacctmgr --noheader show user bob) ]] || make_accounts
  as slurm slurmctld -D -s
}

make_accounts() {
  sacctmgr --immediate <<END
add cluster lab
add qos overcap
modify qos normal set Preempt=overcap
add account lab-a,lab-b QOS=normal,overcap DefaultQOS=normal
add user alice Account=lab-a
add user bob Account=lab-b
exit
END
}

run_slurmrestd() {
  export SLURM_JWT=daemon SLURMRESTD_SECURITY=disable_unshare_sysv,disable_unshare_files
  await controller_listens
  as restd slurmrestd -a rest_auth/jwt 0.0.0.0:6820
}

# The same slurmrestd, with a certificate from the lab's own authority.
run_slurmrestd_tls() {
  exec socat "OPENSSL-LISTEN:6821,fork,reuseaddr,verify=0,cert=$SHARED/slurmrestd.crt,key=$SHARED/slurmrestd.key" \
    TCP:127.0.0.1:6820
}

run_slurmd() {
  await controller_listens
  exec slurmd -D
}

# Slurm's own clients would retry for ten seconds.
controller_listens() { (: </dev/tcp/login/6817); }

nodes_are_idle() { [[ $(sinfo --noheader --format '%D %T') == '2 idle' ]] || ! sinfo; }

slurmrestd_answers() {
  curl --silent --show-error --fail-with-body --header "X-SLURM-USER-TOKEN: $(scontrol token | cut -d= -f2)" \
    http://login:6820/slurm/v0.0.42/ping
}

await_slurm() {
  await controller_listens
  await nodes_are_idle
  await slurmrestd_answers
}
