package model

// The kinds of reading that ask the running desktop about itself. Like ReadingLive, they exist only if they were
// captured. The answer is JSON in Stdout; where there is none to give, Code is 1 and Stderr says why.
const (
	ReadingWindows   ReadingKind = "windows"   // []Window
	ReadingProcesses ReadingKind = "processes" // [][]string, each a command line
	ReadingControls  ReadingKind = "controls"  // []Control
	ReadingTabs      ReadingKind = "tabs"      // []Tab
	ReadingPage      ReadingKind = "page"      // TabContent, of the tab whose address holds Arg, or else the active one
)

// Tab is a tab of a browser.
type Tab struct {
	URL    string `json:"url"`
	Title  string `json:"title"`
	Active bool   `json:"active,omitempty"`
}

// TabContent is a tab and its document as it stands.
type TabContent struct {
	Tab
	HTML string `json:"html"`
}
