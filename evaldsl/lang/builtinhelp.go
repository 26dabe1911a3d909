package lang

import "strings"

// builtinHelp has a line for each of expr's functions: its head, its help and an example, between bars.
const builtinHelp = `all(list, predicate) | Whether the predicate holds for every item. An empty list is an absence. | all([1, 2], # > 0)
any(list, predicate) | Whether the predicate holds for some item. | any([1, 2], # > 1)
none(list, predicate) | Whether the predicate holds for no item. | none([], # > 0)
one(list, predicate) | Whether the predicate holds for exactly one item. | one([1, 2], # > 1)
count(list, predicate) | For how many items the predicate holds. | count([1, 2, 3], # > 1) == 2
filter(list, predicate) | The items for which the predicate holds. | filter([1, 2], # > 1) == [2]
map(list, expression) | The expression's value for each item. | map([1, 2], # * 2) == [2, 4]
find(list, predicate) | The first item for which the predicate holds; otherwise an absence. | find([1, 2, 3], # > 1) == 2
findIndex(list, predicate) | The position of that item, from 0. | findIndex([1, 2, 3], # > 1) == 1
findLast(list, predicate) | The last item for which the predicate holds. | findLast([1, 2, 3], # > 1) == 3
findLastIndex(list, predicate) | The position of that item. | findLastIndex([1, 2, 3], # > 1) == 2
groupBy(list, expression) | The items by the expression's value. | groupBy([1, 2, 3], # % 2)[1] == [1, 3]
sortBy(list, expression) | The items in order of the expression's value. A third argument may be "desc". | sortBy(["bb", "a"], len(#)) == ["a", "bb"]
reduce(list, expression, start) | The last value of the expression, in which #acc is the one before. | reduce([2, 3], #acc * #, 1) == 6
sum(list) | The total of the numbers, or of a second argument's value for each item. | sum([1, 2]) == 3
mean(list) | The average. | mean([1, 2]) == 1.5
median(list) | The middle value. | median([1, 9, 2]) == 2
min(list) | The least of a list, or of several numbers. | min([2, 1]) == 1
max(list) | The greatest of a list, or of several numbers. | max(2, 1) == 2
len(value) | The characters of a text, or the items of a list or map. | len("你好") == 2
first(list) | The first item. | first([1, 2]) == 1
last(list) | The last item. | last([1, 2]) == 2
take(list, n) | The first n items, or as many as there are. | take([1, 2, 3], 2) == [1, 2]
get(value, key) | The item under a key, or nil where it is absent. | get({a: 1}, "b") == nil
keys(map) | The keys, sorted; or the names of a list's items, in its order. | keys({b: 1, a: 2}) == ["a", "b"]
values(map) | The values, in the order of keys. | values({b: 1, a: 2}) == [2, 1]
toPairs(map) | Each key with its value. | toPairs({a: 1}) == [["a", 1]]
fromPairs(list) | The map with these keys and values. | fromPairs([["a", 1]]).a == 1
merge(maps...) | One map with the keys of all; a later value wins. | merge({a: 1, b: 1}, {b: 2}) == {a: 1, b: 2}
sort(list) | The items in order. A second argument may be "desc". | sort([2, 1]) == [1, 2]
reverse(list) | The items backwards. | reverse([1, 2]) == [2, 1]
uniq(list) | The items without repeats. | uniq([1, 1.0, 2]) == [1, 2]
concat(lists...) | The lists, joined. | concat([1], [2]) == [1, 2]
flatten(list) | The items of nested lists, in one. | flatten([[1], [2, [3]]]) == [1, 2, 3]
abs(number) | The number without its sign. | abs(-2) == 2
round(number) | The nearest whole number; halves go away from zero. | round(2.5) == 3
floor(number) | The whole number at or below. | floor(2.7) == 2
ceil(number) | The whole number at or above. | ceil(2.1) == 3
log2(number) | The logarithm to base 2. | log2(8) == 3
int(value) | A number without its fraction, or the whole number that a text spells. | int("12") == 12
float(value) | The number that a text spells. | float("1.5") == 1.5
string(value) | The value as text. | "E" + string(2) == "E2"
type(value) | The kind of a value, such as "string", "int", "float", "bool", "array", "map" or "nil". | type("a") == "string"
trim(text) | The text without the space around it, or without the characters of a second argument. | trim(" a\n") == "a"
trimPrefix(text, prefix) | The text without that start. | trimPrefix("=A1", "=") == "A1"
trimSuffix(text, suffix) | The text without that end. | trimSuffix("a.txt", ".txt") == "a"
lower(text) | The text in small letters. | lower("Ab") == "ab"
upper(text) | The text in capitals. | upper("Ab") == "AB"
split(text, separator) | The pieces between the separators. | split("a,b", ",") == ["a", "b"]
splitAfter(text, separator) | The pieces, each with its separator. | splitAfter("a,b", ",") == ["a,", "b"]
join(list, separator) | The texts, joined. | join(["a", "b"], "-") == "a-b"
replace(text, old, new) | The text with each old replaced. | replace("a b", " ", "") == "ab"
repeat(text, n) | The text n times. | repeat("ab", 2) == "abab"
indexOf(text, part) | Where the part first starts, from 0, or -1. | indexOf("abab", "b") == 1
lastIndexOf(text, part) | Where the part last starts, or -1. | lastIndexOf("abab", "b") == 3
hasPrefix(text, prefix) | The same as startsWith. | hasPrefix("ab", "a")
hasSuffix(text, suffix) | The same as endsWith. | hasSuffix("ab", "b")
toJSON(value) | The value as JSON. | toJSON("a") == "\"a\""
fromJSON(text) | The value that JSON spells. | fromJSON("[1]") == [1]
toBase64(text) | The text in Base64. | toBase64("a") == "YQ=="
fromBase64(text) | The text that Base64 spells. | fromBase64("YQ==") == "a"
date(text) | The time that a text spells. A second argument may be a Go layout. | date("2031-03-04") > date("2031-03-03")
duration(text) | A length of time, such as "90m". | duration("90m") > duration("1h")
bitand(a, b) | The bits that both have. | bitand(6, 3) == 2
bitor(a, b) | The bits that either has. | bitor(6, 3) == 7
bitxor(a, b) | The bits that just one has. | bitxor(6, 3) == 5
bitnand(a, b) | The bits of a that b lacks. | bitnand(6, 3) == 4
bitnot(a) | Every bit, turned over. | bitnot(0) == -1
bitshl(a, n) | The bits, moved left. | bitshl(1, 3) == 8
bitshr(a, n) | The bits, moved right. | bitshr(-8, 1) == -4
bitushr(a, n) | The bits, moved right without the sign. | bitushr(8, 1) == 4`

// BuiltinHelp describes the functions that the language has from expr. They have no Do.
func BuiltinHelp() (all []*Function) {
	for line := range strings.SplitSeq(builtinHelp, "\n") {
		cells := strings.Split(line, " | ")
		name, params, _ := strings.Cut(strings.TrimSuffix(cells[0], ")"), "(")
		all = append(all, &Function{Name: name, Params: params, Help: cells[1], Example: cells[2]})
	}
	return all
}
