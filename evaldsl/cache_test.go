package evaldsl

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
)

func TestCacheReadsOnceAndKeepsToItsCapacity(t *testing.T) {
	c := &cache{capacity: 3 << 20}
	var reads atomic.Int32
	get := func(key string, err error) {
		_, got := c.get(t.Context(), key, func() (any, int64, error) { return reads.Add(1), 1 << 20, err })
		assert.Equal(t, err, got)
	}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { get("a", nil) })
	}
	callers.Wait()
	assert.EqualValues(t, 1, reads.Load())

	for _, key := range []string{"b", "a", "c", "a", "b"} {
		get(key, nil)
	}
	assert.EqualValues(t, 4, reads.Load(), "only b was dropped")

	get("d", fault.Undecided(errors.New("no desktop")))
	get("d", nil)
	assert.EqualValues(t, 6, reads.Load(), "a fault of the host is not kept")
}

func TestPanicInAReaderIsAFailedRead(t *testing.T) {
	r := reader.New(reader.Spec{Name: "odd"}, func(*reader.Input) (int, error) { panic("short header") })
	_, err := r.Read(&reader.Input{})
	assert.ErrorContains(t, err, "short header")
	assert.False(t, fault.IsUndecided(err))
}
