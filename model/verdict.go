package model

// Verdict is what judging says. An error is never recorded as a pass or a fail.
type Verdict string

// The verdicts.
const (
	VerdictPass  Verdict = "pass"
	VerdictFail  Verdict = "fail"
	VerdictError Verdict = "error"
)

// Judgement is a task's verdict on one state, with each check's part in it.
type Judgement struct {
	Verdict Verdict       `json:"verdict"`
	Score   float64       `json:"score"`
	Reason  string        `json:"reason,omitempty"` // why it is not a pass
	Checks  []CheckResult `json:"checks,omitempty"`
}

// CheckResult is one check's verdict.
type CheckResult struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	Parts   []Part  `json:"parts,omitempty"` // of a check that did not pass
}

// Part is the value that a piece of an expression had.
type Part struct {
	Expr  string `json:"expr"`
	Value string `json:"value"`
}
