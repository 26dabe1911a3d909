package runner

import (
	"fmt"
	"strings"

	"deskstudio/model"
)

const (
	longestReply   = 64 << 10 // bytes that are kept of a turn's reply
	shortestSecret = 4
	withheldReply  = "(The reply is not kept: this turn typed into a password field.)"
)

// thinking is what the agent has reported of the turn in progress.
type thinking struct {
	reply    string
	tokens   model.Tokens
	withheld bool
}

func (l *runLog) think(reply string, tokens model.Tokens) {
	if len(l.thinking.reply) < longestReply {
		l.thinking.reply = strings.TrimSpace(l.thinking.reply + "\n\n" + reply)
	}
	l.thinking.tokens, l.tokens = l.thinking.tokens.Plus(tokens), l.tokens.Plus(tokens)
}

// withhold keeps text that went into a password field out of this turn's reply, and out of later ones that recall it.
func (l *runLog) withhold(text string) {
	l.thinking.withheld = true
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\t' || r == '\n' }) {
		if len(field) >= shortestSecret {
			l.secrets = append(l.secrets, field)
		}
	}
}

// scrub takes keys and passwords out of what the agent wrote.
func (l *runLog) scrub(text string) string {
	for _, secret := range l.secrets {
		text = strings.ReplaceAll(text, secret, "(password)")
	}
	return Redact(text)
}

// keepReply puts what the agent reported on the turn's last step.
func (l *runLog) keepReply() error {
	thought := l.thinking
	if l.thinking = (thinking{}); thought == (thinking{}) {
		return nil
	}
	if err := l.holdTurn(); err != nil {
		return err
	}
	reply := l.scrub(thought.reply)
	if thought.withheld && reply != "" {
		reply = withheldReply
	}
	l.pending.Reply, l.pending.Tokens = strings.ToValidUTF8(reply[:min(len(reply), longestReply)], ""), thought.tokens
	return nil
}

// holdTurn gives a turn without actions a step that waits, so that its reply and its state have a place in the run.
func (l *runLog) holdTurn() error {
	if l.pending != nil && l.pending.Turn == l.turn {
		return nil
	}
	if err := l.begin(model.Step{Action: model.Action{Type: model.Wait}, Note: "The turn had no action."}); err != nil {
		return err
	}
	l.pending.After = l.pending.Before
	return nil
}

// witness adds a step that was done without the episode, with the pictures of it that are in from.
func (l *runLog) witness(step model.Step, from *model.Runs) error {
	step.State, step.Saved, step.After = "", nil, ""
	if step.Target.Image != "" {
		if err := copyContent(from.Store(), l.runs.Store(), step.Target.Image); err != nil {
			return fmt.Errorf("keeping a step's target: %w", err)
		}
	}
	// A screenshot may not have been written yet, and then the turn's own serves.
	if step.Before != "" && copyContent(from.Shots(), l.runs.Shots(), step.Before) != nil {
		step.Before = ""
	}
	return l.begin(step)
}

func copyContent(from, to *model.Store, hash model.Hash) error {
	data, err := from.Read(hash)
	if err == nil {
		_, err = to.PutBytes(data)
	}
	return err
}
