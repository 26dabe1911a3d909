package sqlite

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/fault"
)

// The fixture was copied while SQLite held it open: one plant is in the file, and two are in the log.
func fixture(t testing.TB) (data, log []byte) {
	data, err := os.ReadFile("testdata/garden.db")
	require.NoError(t, err)
	log, err = os.ReadFile("testdata/garden.db-wal")
	require.NoError(t, err)
	return data, log
}

func open(t *testing.T, data, log []byte) *DB {
	image, err := NewImage(slices.Clone(data), log)
	require.NoError(t, err)
	db, err := image.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

func TestValuesAreAsStored(t *testing.T) {
	data, log := fixture(t)
	result, err := open(t, data, log).Query(t.Context(), "select * from plants where id < ? order by id desc;", 3)
	require.NoError(t, err)
	assert.Equal(t, &Result{
		Columns: []string{"id", "name", "height", "sown", "seed"},
		Rows:    []Row{{int64(2), "韭菜", nil, nil, nil}, {int64(1), "leek", 0.4, "2031-03-04 10:00", []byte{1, 255}}},
	}, result)
}

func TestTheLogCountsUpToItsLastWholeCommit(t *testing.T) {
	data, log := fixture(t)
	torn := slices.Clone(log)
	torn[len(torn)-1]++
	for want, log := range map[int64][]byte{1: nil, 2: torn, 3: log} {
		result, err := open(t, data, log).Query(t.Context(), "select count(*) from plants")
		require.NoError(t, err)
		assert.Equal(t, want, result.Rows[0].Int(0))
	}
	_, err := NewImage(data[:len(data)-100], nil)
	assert.EqualError(t, err, "is cut short")
}

func TestAQueryOnlyReadsAndAlwaysGivesTheSame(t *testing.T) {
	data, log := fixture(t)
	db, target := open(t, data, log), filepath.Join(t.TempDir(), "out.db")
	for _, query := range []string{
		"attach '" + target + "' as other", "vacuum into '" + target + "'", "delete from plants returning id",
		"pragma temp_store=file", "create temp table t(a)", "select random()", "select date('now')", "select current_time",
	} {
		_, err := db.Query(t.Context(), query)
		assert.True(t, fault.IsUndecided(err), "%s: %v", query, err)
	}
	_, err := db.Query(t.Context(), "select 1; delete from plants")
	assert.Error(t, err)
	assert.NoFileExists(t, target)
}

func TestAnEndlessQueryStops(t *testing.T) {
	data, log := fixture(t)
	const endless = "with recursive n(i) as (select 1 union all select i+1 from n) "
	for _, query := range []string{"select count(*) from n", "select i from n where i = 1"} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		_, err := open(t, data, log).Query(ctx, endless+query)
		cancel()
		assert.ErrorIs(t, err, context.DeadlineExceeded)
	}
	_, err := open(t, data, log).Query(t.Context(), "select zeroblob(1000000000)")
	assert.ErrorContains(t, err, "broke a limit")
}

func FuzzImage(f *testing.F) {
	data, log := fixture(f)
	f.Add(data, log)
	f.Fuzz(func(t *testing.T, data, log []byte) {
		size := len(data) + len(log)
		image, _ := NewImage(slices.Clone(data), log)
		assert.LessOrEqual(t, len(image), size)
	})
}
