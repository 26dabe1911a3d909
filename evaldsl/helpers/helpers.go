// Package helpers holds the functions of the check language that look only at their arguments: tolerance, colour,
// order and likeness. It imports lang, facts, fault and documents.
package helpers

import (
	"slices"

	"deskstudio/evaldsl/lang"
)

// All lists the helpers.
func All() []*lang.Function {
	return slices.Concat(tolerances(), colors(), orders(), likenesses(), addresses(), texts())
}
