expected=$1
shift
"$@" 2>&1
status=$?
[ $status = "$expected" ] && exit
echo "the status is $status, not $expected" >&2
exit 1
