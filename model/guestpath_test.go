package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWindowsPathsHaveOneSpelling(t *testing.T) {
	for written, want := range map[string]string{
		`C:\Data\a.xlsx`: "/C:/Data/a.xlsx", `c:/Data//x/../a.xlsx`: "/C:/Data/a.xlsx", `D:\`: "/D:", `D:\..\a`: "/D:/a",
		`~\Desktop\a.txt`: Home + "/Desktop/a.txt", `~/back\slash`: Home + `/back\slash`, `a:b`: Home + "/a:b",
	} {
		assert.Equal(t, want, GuestPath(written), written)
		assert.Equal(t, want, GuestPath(want), "a second time")
		assert.Equal(t, want[2] == ':', OnDrive(want), written)
	}
}
