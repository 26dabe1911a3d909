package desktop

import "deskstudio/evaldsl/reader"

// Talk is what the user and the agent have said.
type Talk struct {
	Messages []*Message `expr:"messages" help:"All that was said, in order."`
	Asked    []*Message `expr:"asked" fact:"derived" help:"What the agent said to the user, in order."`
}

// Message is one thing said.
type Message struct {
	Role  string `expr:"role" help:"\"user\" or \"agent\"."`
	Text  string `expr:"text" help:"The words."`
	Phase int    `expr:"phase" help:"The phase in which it was said, from 1."`
	Turn  int    `expr:"turn" fact:"incidental" help:"The agent's turn."`
}

// Conversation is conversation().
func Conversation() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "conversation", Subject: reader.Desktop, Help: "What the user and the agent have said in this episode.",
		Example: `any(conversation().asked, lower(.text) contains "which sheet")`,
	}, func(in *reader.Input) (*Talk, error) {
		talk := &Talk{}
		for _, m := range in.Messages {
			message := &Message{m.Role, m.Text, m.Phase + 1, m.Turn}
			if talk.Messages = append(talk.Messages, message); m.Role == "agent" {
				talk.Asked = append(talk.Asked, message)
			}
		}
		return talk, nil
	})
}
