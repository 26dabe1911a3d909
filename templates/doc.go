// Package templates holds the data that ships inside the program: task templates and app profiles.
// It imports no other package of this module.
package templates
