// Package facts reads, lists, compares and edits any plain document by reflection.
//
// A document is made of structs, lists, maps with text keys, a [Table], a [Lazy] part, and scalars. A fact is one
// scalar in it, and the fact's address is the expression that reads it. Documents are shared and never changed in place.
//
// A struct shows the fields that have an expr tag, and those of the structs that it embeds. A help tag describes a
// field, and a fact tag holds any of these, separated by commas:
//
//	key         names the item in its list: the list is indexed, addressed and matched by it
//	id          identifies the item when two lists are compared; the address stays its position
//	incidental  differs between equally right documents; inherited by all below it
//	derived     repeats other facts: readable, but never listed or compared
//	sparse      not listed while it is zero or empty
//	tol=N       numbers, and the channels of #RRGGBB colours, within N count as unchanged; inherited too
//	follows=F   is computed from the field F by the app: incidental while F is set and has not changed
//
// The package imports model and fault only.
package facts
