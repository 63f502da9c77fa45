#!/usr/bin/env bash
# Checks the dEQP runner against a stand-in binary, whose cases do what the last part of their name says.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cat >"$scratch/binary" <<'END'
#!/usr/bin/env bash
for option; do
    case $option in
        --deqp-caselist-file=*) exec <"${option#*=}" ;;
        --deqp-log-filename=*) exec >"${option#*=}" ;;
    esac
done
while read -r name; do
    [[ $name == *.Absent ]] && continue
    echo "#beginTestCaseResult $name"
    [[ $name == *.Crash ]] && kill -KILL $$
    [[ $name == *.Hang ]] && exec sleep 600
    echo "<Result StatusCode=\"${name##*.}\">why</Result>"
    echo "#endTestCaseResult"
done
END
chmod +x "$scratch/binary"
printf '%s\n' a.{Crash,Pass,Fail,NotSupported} b.{Hang,Absent,QualityWarning,Pass} >"$scratch/cases"
printf '%s\n' 'a.*  # a cause' b.Pass >"$scratch/known"

run() {
    "$(dirname "$0")/deqp" "$scratch"/{binary,cases} --prefix '' --jobs 1 --output "$scratch/out" \
        --known "$scratch/known" "$@" | grep -Ev '^ |cases in|failures are known' | tr -s ' ' || echo "status $?"
}

diff - <(run --timeout 2; LC_ALL=C ls "$scratch/out"; cat "$scratch/out/skips.txt") <<'END'
TIMEOUT: b.Hang (no result in 2 s)
MISSING: b.Absent (the binary has no such case)
NOW PASSES: b.Pass
a 1 2 1
b 2 2 0
3 passed, 4 failed, 1 skipped
status 1
a.Crash.qpa
a.Fail.qpa
b.Hang.qpa
failures.txt
skips.txt
a.NotSupported  # NotSupported: why
END

diff - <(run --filter '^a' --every 2; cat "$scratch/out/failures.txt") <<'END'
a 0 2 0
0 passed, 2 failed, 0 skipped
a.Crash  # Crash: Killed
a.Fail  # Fail: why
END
