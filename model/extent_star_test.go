package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAStarAtAPatternsEndAlsoMatchesNothing(t *testing.T) {
	extent := Extent{Roots: []string{Home}, Never: []string{Home + "/Cookies*"}}
	for _, path := range []string{"~/Cookies", "~/Cookies-journal", "~/Cookies/inside"} {
		assert.False(t, extent.Covers(path), path)
	}
	assert.True(t, extent.Covers("~/Cookie"))
}
