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
	// Mismatches are the comparisons that kept it from passing.
	Mismatches []Mismatch `json:"mismatches,omitempty"`
}

// Mismatch is what a piece of an expression was, beside what the check asks of it.
type Mismatch struct {
	Expr     string `json:"expr"`
	Expected string `json:"expected"` // a value, after its operator unless that is ==
	Actual   string `json:"actual"`
}

// Part is the value that a piece of an expression had.
type Part struct {
	Expr  string `json:"expr"`
	Value string `json:"value"`
}
