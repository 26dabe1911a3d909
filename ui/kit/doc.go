// Package kit holds the widgets and window services that every view shares.
// It imports Fyne and ui/theme, and knows nothing of tasks.
//
// Kit widgets have no padding of their own: space them with Column, Line and Pad.
// Everything is for the UI thread unless it says otherwise.
package kit
