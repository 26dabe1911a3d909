package stage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestAClicksPlaceAndASleepsLengthAreInTheBasis(t *testing.T) {
	seen := map[model.Hash]bool{}
	for _, step := range []string{"click: {x: 1, y: 2}", "click: {x: 2, y: 2}", "click: {x: 1, y: 1}", "sleep: 1s", "sleep: 2s"} {
		basis, err := Basis(openTask(t, "setup: [{"+step+"}]\n", nil))
		require.NoError(t, err)
		assert.False(t, seen[basis], step)
		seen[basis] = true
	}
}
