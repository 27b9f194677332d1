# An outside agent for tests, which plays the first legal move. As `second` it misbehaves in the
# way that its argument names. It notes its process ids and the types of its messages in files.
echo $$ >>pids
while read -r line; do
    type=${line#*\"type\":\"} && type=${type%%\"*}
    id=${line#*\"id\":} && id=${id%%[,\}]*}
    move=${line#*\"legal\":\[\"} && move=${move%%\"*}
    echo "$type" >>messages
    case $type in
    hello) echo "{\"id\": $id, \"protocol\": 1}" && continue ;;
    start) echo "{\"id\": $id}" && continue ;;
    end)
        [ "$1" = quit ] && exit
        [ "$1" = chatter ] && echo "good game"
        [ "$1" = reply ] && echo '{"id": null}'
        [ "$1" = stumble ] && exit 1
        continue
        ;;
    esac
    case $line in *\"side\":\"second\"*)
        echo "about to $1" >&2
        case $1 in
        crash) exit 3 ;;
        hang) sleep 1000 & echo $! >>pids && echo >hanging && wait ;;
        dawdle) echo >waiting && until [ -e go ]; do sleep 0.01; done ;;
        illegal) move=z9 ;;
        garbage) echo "I resign" ;;
        stale) id=1 ;;
        endless) yes | tr -d '\n' ;;
        flood) head -c 300000 /dev/zero | tr '\0' x >&2 ;;
        fickle) [ -e moved ] || { echo >moved && move=${line%\"\],\"moves*} && move=${move##*\"}; } ;;
        esac
        ;;
    esac
    printf '\r\n{"id": %s, "move": "%s", "nodes": 2}\r\n' "$id" "$move"
done
