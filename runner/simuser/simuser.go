// Package simuser has a model play the user: it words the phases' messages, answers questions, and says when a phase
// looks done. What comes next is never up to it, but to the protocol. It may import model and runner/chat.
package simuser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"deskstudio/model"
	"deskstudio/runner/chat"
)

// ErrBadReply is wrapped by the error for a reply that cannot be used. The episode can go on without it.
var ErrBadReply = errors.New("the reply could not be used")

const longestMessage = 8000 // bytes, beyond the written words

// Scene is what the user knows when about to speak. It holds no later phase, and nothing of the checks.
type Scene struct {
	Persona    model.Persona
	Scenario   string
	Messages   []model.Message // so far
	Words      string          // the phase's, as written
	NewPhase   bool            // the words have not been said yet
	Question   string          // what the agent has just asked, if anything
	Screenshot []byte
}

// Speak gives the user's next message.
func Speak(ctx context.Context, client chat.Client, scene Scene) (string, error) {
	reply, err := client.Chat(ctx, chat.Request{
		System:   scene.role(),
		Messages: []chat.Message{chat.User(chat.Part{PNG: scene.Screenshot}, chat.Part{Text: scene.cue()})},
	})
	if err != nil {
		return "", err
	}
	// Models put fences or a few words around the object.
	answer := reply.Answer()
	var said struct{ Message string }
	if start := strings.IndexByte(answer, '{'); start < 0 || json.NewDecoder(strings.NewReader(answer[start:])).Decode(&said) != nil {
		return "", fmt.Errorf("%w: it is not JSON", ErrBadReply)
	}
	if said.Message = strings.TrimSpace(said.Message); said.Message == "" || len(said.Message) > len(scene.Words)+longestMessage {
		return "", fmt.Errorf("%w: its message has %d bytes", ErrBadReply, len(said.Message))
	}
	return said.Message, nil
}

func (s Scene) role() string {
	role := "You play a person who has handed their computer to an assistant, and talks to it in a chat.\n"
	for _, trait := range [][2]string{
		{"Your situation", s.Persona.Situation}, {"Your skill with computers", s.Persona.Expertise},
		{"How you write", s.Persona.Style}, {"The kind of conversation", strings.ReplaceAll(s.Scenario, "_", " ")},
	} {
		if trait[1] != "" {
			role += trait[0] + ": " + trait[1] + "\n"
		}
	}
	return role + "Write in the language of your wish. Keep every name, number and path in it exactly. Ask for nothing " +
		"beyond it, and do not explain how to do the work.\n" +
		`Reply with JSON alone: {"message": "what you write to the assistant"}`
}

func (s Scene) cue() string {
	var cue strings.Builder
	cue.WriteString("The picture is the screen now. The chat so far:\n")
	for _, message := range s.Messages {
		fmt.Fprintf(&cue, "%s: %q\n", cmp.Or(map[string]string{"user": "You"}[message.Role], "Assistant"), message.Text)
	}
	fmt.Fprintf(&cue, "\nYour wish: %q\n\n", s.Words)
	switch {
	case s.NewPhase && s.Question != "":
		cue.WriteString("Answer the assistant's last question by telling it all of your wish.")
	case s.NewPhase:
		cue.WriteString("Tell the assistant all of your wish, in your own words.")
	default:
		cue.WriteString("Answer the assistant's last question briefly, from your wish and what you have said. " +
			"Where they do not settle it, leave the choice to the assistant.")
	}
	return cue.String()
}

// Satisfied reports whether the model sees, in the screenshot, that what the words ask for is done.
func Satisfied(ctx context.Context, client chat.Client, words string, screenshot []byte) (bool, error) {
	reply, err := client.Chat(ctx, chat.Request{
		System: "You check an assistant's work on a computer from a picture of the screen. Reply with one word: yes or no.",
		Messages: []chat.Message{chat.User(
			chat.Part{PNG: screenshot}, chat.Part{Text: fmt.Sprintf("The request was: %q\nDoes the screen show it done?", words)},
		)},
	})
	if err != nil {
		return false, err
	}
	// Only the first word counts: "No, though it says yes" and "eyes" are not a yes.
	for word := range strings.FieldsFuncSeq(strings.ToLower(reply.Answer()), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if word == "yes" || word == "no" {
			return word == "yes", nil
		}
		break
	}
	return false, fmt.Errorf("%w: it is neither yes nor no", ErrBadReply)
}
