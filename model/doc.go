// Package model holds tasks, runs, states and bundles, and their file formats.
// It imports no other package of this module.
package model
