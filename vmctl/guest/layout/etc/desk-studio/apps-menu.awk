# Turns the .desktop files that it is given into an openbox menu.
function escape(text) {
	gsub(/&/, "\\&amp;", text); gsub(/</, "\\&lt;", text); gsub(/"/, "\\&quot;", text)
	return text
}
function item(    line) {
	gsub(/ ?%[a-zA-Z]/, "", entry["Exec"])
	line = "<item label=\"" escape(entry["Name"]) "\"><action name=\"Execute\"><command>" escape(entry["Exec"]) "</command></action></item>"
	if (entry["Exec"] != "" && entry["NoDisplay"] != "true" && entry["Terminal"] != "true" && entry["OnlyShowIn"] == "")
		print line | "sort -f"
	split("", entry)
}
BEGIN { print "<openbox_pipe_menu>"; fflush() }
FNR == 1 { item() }
/^\[/ { main = ($0 == "[Desktop Entry]") }
main && (at = index($0, "=")) { entry[substr($0, 1, at - 1)] = substr($0, at + 1) }
END { item(); close("sort -f"); print "</openbox_pipe_menu>" }
