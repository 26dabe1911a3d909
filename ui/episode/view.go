// Package episode is the view in which a person takes an episode as the agent: the live desktop, the conversation,
// the agent's words as buttons, and the verdict. It may import runner and all below it, and the shared widgets.
package episode

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/agents/person"
	"deskstudio/ui/kit"
	"deskstudio/ui/liveview"
	"deskstudio/ui/theme"
)

// Play runs one episode with the agent, as runner.Episode does. It is called off the UI thread.
type Play func(ctx context.Context, agent runner.Agent, progress func(string)) (runner.Result, error)

// View shows one episode at a time. Its methods are for the UI thread.
type View struct {
	Content fyne.CanvasObject

	shell  kit.Shell
	play   Play
	agent  *person.Agent // while an episode runs
	cancel context.CancelFunc

	live    *liveview.View
	status  *kit.Status
	talk    *conversation
	words   []*kit.Button
	again   *kit.Button
	stage   *fyne.Container
	playing bool
}

// New returns an idle view. Its Close button stops any episode, and then calls closed.
func New(shell kit.Shell, title string, closed func()) *View {
	v := &View{shell: shell, live: liveview.New(), status: kit.NewStatus("", theme.Muted, ""), talk: newConversation(), stage: container.NewStack()}
	v.live.OnError = shell.Fail
	say := func(kind model.ActionType) func() { return func() { v.say(model.Action{Type: kind}) } }
	v.words = []*kit.Button{
		kit.NewButton("Wait", theme.IconPause, say(model.Wait)).WithTip("Take a turn without doing anything"),
		kit.NewButton("Ask", theme.IconAsk, v.ask).WithTip("Ask the user a question"),
		kit.NewButton("Give up", theme.IconFail, say(model.Fail)).WithTip("Say that it cannot be done"),
		kit.NewButton("Done", theme.IconFlag, say(model.Done)).As(kit.Primary).WithTip("Tell the user that the work is done"),
	}
	v.again = kit.NewButton("Try again", theme.IconReset, func() { v.Start(v.play) }).As(kit.Primary)
	leave := kit.IconButton(theme.IconClose, "Close", func() {
		v.Stop()
		closed()
	})
	v.Content = kit.Titled(
		kit.Bar(kit.Strong(title), v.status, kit.Spacer(), v.words[0], v.words[1], v.words[2], v.words[3], v.again, leave),
		kit.HSplit("episode", 0.74, kit.Panel(theme.Sunken, v.stage), v.talk.content))
	return v
}

// Start begins an episode on a fresh desktop, in place of any other.
func (v *View) Start(play Play) {
	v.Stop()
	stopped, cancel := context.WithCancel(context.Background())
	var agent *person.Agent
	ifCurrent := func(do func()) {
		fyne.Do(func() {
			if v.agent == agent {
				do()
			}
		})
	}
	agent = person.New(func(turn person.Turn) { ifCurrent(func() { v.showTurn(turn) }) })
	v.play, v.agent, v.cancel = play, agent, cancel
	v.talk.clear()
	v.showProgress("starting a fresh desktop")
	var result runner.Result
	var err error
	v.shell.Go(func(ctx context.Context) error {
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		result, err = play(stopped, agent, func(stage string) {
			if !strings.HasPrefix(stage, "turn ") {
				ifCurrent(func() { v.showProgress(stage) })
			}
		})
		return nil
	}, func() {
		if v.agent != agent {
			return
		}
		if v.Stop(); err != nil {
			result = runner.Result{Verdict: model.VerdictError, Reason: err.Error()}
		}
		v.status.Set("", theme.Muted, "")
		v.show(verdict(result), false)
	})
}

// Stop drops the episode in progress, if there is one.
func (v *View) Stop() {
	if v.agent != nil {
		v.cancel()
	}
	v.agent, v.playing, v.live.OnInput = nil, false, nil
	v.live.SetScreen(nil)
}

func (v *View) show(face fyne.CanvasObject, playing bool) {
	if v.playing = playing; !playing {
		v.live.OnInput = nil
	}
	for _, button := range v.words {
		kit.SetVisible(button, v.agent != nil)
		button.SetEnabled(playing)
	}
	kit.SetVisible(v.again, v.agent == nil)
	kit.SetObjects(v.stage, face)
	v.Content.Refresh()
}

func (v *View) showProgress(stage string) {
	v.status.Set(theme.IconBusy, theme.Accent, "Working")
	v.show(kit.Empty(theme.IconDesktop, kit.Capital(stage), "You play the agent. Each click, key or piece of text is one turn."), false)
}

func (v *View) showTurn(turn person.Turn) {
	v.status.Set(theme.IconPlay, theme.Accent, fmt.Sprintf("Phase %d, turn %d", turn.Phase+1, turn.Number))
	if turn.Message != "" {
		v.talk.add(fmt.Sprintf("The user, in phase %d", turn.Phase+1), turn.Message, theme.AccentWash)
	}
	if !v.playing {
		v.live.SetScreen(turn.Screen)
		v.live.OnInput = v.agent.Input
		v.show(v.live, true)
		v.shell.Window().Canvas().Focus(v.live)
	}
}

func (v *View) say(action model.Action) {
	if !v.playing {
		return
	}
	v.agent.Say(action)
	words := map[model.ActionType]string{model.Ask: action.Text, model.Done: "Done.", model.Fail: "It cannot be done."}[action.Type]
	if words != "" {
		v.talk.add("You", words, theme.Sunken)
	}
	v.shell.Window().Canvas().Focus(v.live)
}

func (v *View) ask() {
	question := kit.NewTextArea("Which sheet do you mean?", 3)
	kit.NewDialog(v.shell, "Ask the user", kit.Field("Your question", question), "Ask", func() error {
		text := strings.TrimSpace(question.Text)
		if text == "" {
			return errors.New("write the question first")
		}
		v.say(model.Action{Type: model.Ask, Text: text})
		return nil
	}).Open(question)
}
