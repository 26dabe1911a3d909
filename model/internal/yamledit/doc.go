// Package yamledit changes a YAML file line by line, so that all that was not edited keeps its bytes.
// yaml.v3 parses; its encoder is not used, because it drops blank lines, moves comments and escapes emoji.
// The package knows nothing of tasks, and imports no other package of this module.
package yamledit
