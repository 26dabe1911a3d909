# PORT PATH [MESSAGE]: prints the body at PATH, or the reply to MESSAGE on the WebSocket there.
export LC_ALL=C
exec 3<>"/dev/tcp/127.0.0.1/$1" || exit 3
upgrade=$'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: RGVzayBTdHVkaW8gYXNrcw==\r\n'
printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n%s\r\n' "$2" "$1" "${3:+$upgrade}" >&3
length=0
while IFS=$': \r' read -r name value _ <&3 && [ -n "$name" ]; do
	if [[ ${name,,} == content-length && $value =~ ^[0-9]+$ ]]; then length=$value; fi
done

# number N: the next N bytes, the highest first.
number() {
	local byte n=0
	for byte in $(head -c "$1" <&3 | od -An -v -tu1); do n=$((n << 8 | byte)); done
	echo "$n"
}

if [ -n "$3" ] && [ "$length" = 0 ]; then
	# One text frame, whose mask of zeros leaves the text as it is. A length is sent in its shortest form.
	if ((${#3} < 126)); then
		printf -v size '\\x%02x' $((128 | ${#3}))
	else
		printf -v size '\\xfe\\x%02x\\x%02x' $((${#3} >> 8)) $((${#3} & 255))
	fi
	printf '\x81%b\0\0\0\0%s' "$size" "$3" >&3
	length=$(($(number 2) & 127))
	case $length in
	126) length=$(number 2) ;;
	127) length=$(number 8) ;;
	esac
fi
head -c "$length" <&3
