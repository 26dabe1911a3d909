package evaldsl_test

import (
	"strings"
	"testing"

	"deskstudio/evaldsl"
)

func TestDataFilesAreReadAsPeopleSaveThem(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := '1'; i <= '9'; i++ {
		laughs += strings.NewReplacer("N", string(i), "P", string(i-1)).Replace("aN: &aN [*aP, *aP, *aP, *aP, *aP, *aP, *aP, *aP, *aP]\n")
	}
	judgeAll(t, evaldsl.Evidence{State: stateOf(t, map[string]string{
		"a.yaml":    "\uFEFF# ports\r\nbase: &base {open: true, depth: 4.5}\r\nOban: {<<: *base, since: 2031-03-04, code: '007'}\r\n80: web\r\n",
		"two.yaml":  "a: 1\n---\na: 2\n",
		"a.toml":    "\uFEFF[port]\r\nname = '港'\r\nsince = 2031-03-04\r\n[[berth]]\r\nlength = 1_000\r\n",
		"a.desktop": "top=1\n# made by hand\n[Desktop Entry]\r\nName = Tides\r\nCategories=Science;Maps;\r\nExec=\"tide app\" --at=12:00 #2\r\n[DEFAULT]\na=%(b)s\n[Empty]\n",
		"a.xml":     `<?xml version="1.0"?><ports xmlns:g="urn:geo"> <port open="yes" g:at="56"><name> Oban </name></port><port><name>Wick &amp; <b>Thurso</b>!</name><g:zone/></port></ports>`,
		"cut.yaml":  `a: {b: [1, 2`, "cut.toml": `name = "Ob`, "cut.ini": "[Desktop En", "cut.xml": "<ports><port>",
		"laughs.yaml": laughs, "deep.yaml": strings.Repeat("[", 1_000_000), "deep.toml": "a = " + strings.Repeat("[", 1_000_000),
		"keys.toml": strings.Repeat("a.", 500_000) + "a = 1", "deep.xml": strings.Repeat("<a>", 1_000_000), "photo.ini": "\x89PNG\x00",
	})}, []verdictCase{
		{`yaml("a.yaml").Oban == {open: true, depth: 4.5, since: "2031-03-04", code: "007"} and yaml("a.yaml")["80"] == "web"`, pass, ""},
		{`yaml("two.yaml") == [{a: 1}, {a: 2}]`, pass, ""},
		{`toml("a.toml") == {port: {name: "港", since: "2031-03-04"}, berth: [{length: 1000}]}`, pass, ""},
		{`ini("a.desktop")["Desktop Entry"] == {Name: "Tides", Categories: "Science;Maps;", Exec: '"tide app" --at=12:00 #2'}`, pass, ""},
		{`keys(ini("a.desktop")) == ["", "DEFAULT", "Desktop Entry", "Empty"] and ini("a.desktop").DEFAULT.a == "%(b)s"`, pass, ""},
		{`xml("a.xml").xpath("//name") == ["Oban", "Wick & Thurso!"] and xml("a.xml").xpath("count(/ports/port/g:zone)") == 1`, pass, ""},
		{`xml("a.xml").xpath("port/@g:at") == ["56"] and xml("a.xml").select("port[@open='yes']")[0].select("name")[0].text == "Oban"`, pass, ""},
		{`xml("a.xml").xpath("//[") == []`, errored, "is not an XPath expression"},
		{`len(xml("a.xml").select("//@open")) == 1`, errored, "does not give elements"},
		{`yaml("cut.yaml") != 1`, fail, "is not valid YAML"},
		{`toml("cut.toml") != 1`, fail, "is not valid TOML"},
		{`len(ini("cut.ini")) != 9`, fail, "is not a valid INI file"},
		{`xml("cut.xml").tag != ""`, fail, "cut short"},
		{`len(ini("photo.ini")) != 9`, fail, "is not text"},
		{`yaml("laughs.yaml") != 1`, fail, "excessive aliasing"},
		{`yaml("deep.yaml") != 1`, fail, "depth"},
		{`toml("deep.toml") != 1`, fail, "nested"},
		{`toml("keys.toml") != 1`, fail, "nested"},
		{`xml("deep.xml").tag != ""`, fail, "512"},
	})
}

func TestADatabaseIsReadWithItsLog(t *testing.T) {
	file, log := testdata(t, "formats/sqlite/testdata/garden.db"), testdata(t, "formats/sqlite/testdata/garden.db-wal")
	judgeAll(t, beforeAndAfter(t, map[string]string{"a.db": file}, map[string]string{"a.db": file, "a.db-wal": log, "cut.db": file[:700], "b.db": "hello"}),
		[]verdictCase{
			{`len(before.sqlite("a.db").tables.plants.rows) == 1 and len(sqlite("a.db").tables.plants.rows) == 3`, pass, ""},
			{`sqlite("a.db").tables.plants.rows[0] == {id: 1, name: "leek", height: 0.4, sown: "2031-03-04 10:00", seed: "01ff"}`, pass, ""},
			{`sqlite("a.db").tables.notes.columns == ["body"] and not unchanged(sqlite("a.db"))`, pass, ""},
			{`sqlite("a.db").query("select id from plants where name = ?", "韭菜") == [{id: 2}]`, pass, ""},
			{`sqlite("a.db").value("select id from plants where name = ?", "' or 1 --") != 7`, fail, "gives no row"},
			{`sqlite("a.db").value("select 1 from trees") != 7`, fail, "no such table"},
			{`sqlite("a.db").value("select random()") != 7`, errored, "random() is not allowed"},
			{`len(sqlite("cut.db").tables) > 0`, fail, "is cut short"},
			{`len(sqlite("b.db").tables) > 0`, fail, "is not a SQLite database"},
		})
}

func TestAddressesAndText(t *testing.T) {
	judgeAll(t, evaldsl.Evidence{State: stateOf(t, nil)}, []verdictCase{
		{`same_url("http://WWW.Example.org:80/a%20b/?x=1", "example.org/a b?x=1") and same_url("file:///home/user/潮.html", "file:///home/user/%E6%BD%AE.html")`, pass, ""},
		{`none(["example.com/a", "example.org.evil.net/a", "example.org/A", "example.org/a?x=1", "example.org:8080/a"], same_url(#, "example.org/a"))`, pass, ""},
		{`same_url("example.org/#a", "example.org/#b")`, fail, ""},
		{`url("localhost:8125/a/b.html?m=x,y&m=z&p=100%;").query_values == {m: ["x,y", "z"], p: ["100%;"]} and url("localhost:8125/a/b.html").segments[-1] == "b.html"`, pass, ""},
		{`url("chrome://settings/fonts").host == "settings" and url("about:blank").path == "blank"`, pass, ""},
		{`lines("") == [] and lines("a\n\nb") == ["a", "", "b"] and extract("a1 b22", "[0-9]+") == ["1", "22"]`, pass, ""},
		{`extract("a", "(") == []`, errored, "missing closing"},
		{`none([{a: 1}, {b: 2}, {a: {b: [1, 2]}}, nil], includes(#, {a: {b: [1]}}))`, pass, ""},
	})
}
