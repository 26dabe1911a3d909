package deskcraft

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommandsAreReadAsTheGuestServerRunsThem(t *testing.T) {
	for parameters, want := range map[string]string{
		`{"command": ["ls", "~/a b", "*"]}`:                  `ls ~/'a b' '*'`,
		`{"command": "echo \"it's\" $HOME #1"}`:              `echo 'it'\''s' '$HOME' '#1'`,
		`{"command": "ls * | wc", "shell": "true"}`:          `ls * | wc`,
		`{"command": ["ls *", "ignored"], "shell": true}`:    `ls *`,
		`{"command": ["/bin/bash", "-c", "cd a && make"]}`:   `cd a && make`,
		`{"command": ["click", "{SCREEN_WIDTH_HALF}", "1"]}`: `click 960 1`,
	} {
		var object Object
		require.NoError(t, Decode([]byte(parameters), &object))
		command, err := ReadCommand(object, 1920, 1080)
		require.NoError(t, err)
		assert.Equal(t, want, command.Line())
	}
}

func TestOtherJSONIsNoTaskAndABadTaskSaysWhere(t *testing.T) {
	for _, text := range []string{`{"calc": ["a"]}`, `["evaluator"]`, `{"evaluator": {}}`, `{broken`} {
		_, err := Parse([]byte(text))
		assert.ErrorIs(t, err, ErrNotATask, text)
	}
	_, err := Parse([]byte("{\n\"config\": 3,\n\"evaluator\": {}}"))
	assert.ErrorContains(t, err, "line 2: config")
	_, err = Parse([]byte("{\"evaluator\": {},\n}"))
	assert.ErrorContains(t, err, "line 2")
}
