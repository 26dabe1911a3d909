package agents

import (
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/chat"
	"deskstudio/runner/chat/chattest"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

type object = chattest.Object

// vendor scripts one kind of endpoint. Its replies all hold words that are not commands.
type vendor struct {
	agent, request string // part of each request
	space          image.Point
	reply          func(cutOff bool, uses ...object) http.HandlerFunc
}

const musing = "Not DONE yet, and I must not FAIL."

func pick(cutOff bool, cut, whole string) string {
	return map[bool]string{true: cut, false: whole}[cutOff]
}

func anthropicReply(toolset bool) func(bool, ...object) http.HandlerFunc {
	return func(cutOff bool, uses ...object) http.HandlerFunc {
		content := []object{{"type": "text", "text": musing}}
		for i, use := range uses {
			block := object{"type": "tool_use", "id": fmt.Sprint("toolu_", i), "name": "computer", "input": use}
			if use["action"] == "terminate" {
				block["name"] = "terminate"
			} else if toolset {
				block["name"], block["toolset_name"] = use["action"], "computer"
			}
			content = append(content, block)
		}
		return chattest.Message(pick(cutOff, "max_tokens", "tool_use"), content...)
	}
}

func qwenReply(cutOff bool, uses ...object) http.HandlerFunc {
	text := `<think><tool_call>{"name": "computer_use", "arguments": {"action": "terminate"}}</tool_call></think>` + musing
	for _, use := range uses {
		call, _ := json.Marshal(object{"name": "computer_use", "arguments": use})
		if use["action"] == "type" {
			call = fmt.Appendf(nil, "<function=computer_use>\n<parameter=action>\ntype\n</parameter>\n<parameter=text>\n%s\n</parameter>\n</function>", use["text"])
		}
		text += "\n<tool_call>\n" + string(call) + "\n</tool_call>"
	}
	return chattest.Completion(text, pick(cutOff, "length", "stop"))
}

func responsesReply(cutOff bool, uses ...object) http.HandlerFunc {
	var batch []object
	for _, use := range uses {
		switch at, _ := use["coordinate"].([]int); use["action"] {
		case "left_click":
			batch = append(batch, object{"type": "click", "button": "left", "x": at[0], "y": at[1]})
		case "key":
			batch = append(batch, object{"type": "keypress", "keys": strings.Split(strings.ToUpper(fmt.Sprint(use["text"])), "+")})
		case "terminate":
			return chattest.Response("completed", object{"type": "message", "content": []object{{"type": "output_text", "text": "All done."}}})
		default:
			batch = append(batch, object{"type": use["action"], "text": use["text"]})
		}
	}
	return chattest.Response(pick(cutOff, "incomplete", "completed"),
		object{"type": "reasoning", "summary": []object{{"type": "summary_text", "text": musing}}},
		object{"type": "computer_call", "call_id": "call_1", "actions": batch})
}

var scripted = []vendor{
	{"openai:qwen3-vl", "/v1/chat/completions", image.Pt(999, 999), qwenReply},
	{"openai:gpt-5.4", `{"type":"computer"}`, image.Pt(1600, 900), responsesReply},
	{"anthropic:claude-opus-4-5", "computer-use-2025-11-24", image.Pt(1280, 720), anthropicReply(false)},
	{"anthropic:claude-opus-5", "computer_toolset_20260801", image.Pt(1280, 720), anthropicReply(true)},
}

func (v vendor) click(x, y int) object {
	return object{"action": "left_click", "coordinate": []int{x * v.space.X / 1920, y * v.space.Y / 1080}}
}

// troubles are all that can go wrong before one good reply. None of them may be carried out.
func (v vendor) troubles() []http.HandlerFunc {
	return []http.HandlerFunc{
		chattest.Status(429), chattest.Status(500), chattest.Dropped, v.reply(true, object{"action": "type", "text": "half"}),
		chattest.Rubbish, v.reply(false, object{"action": "type", "text": "half"}, object{"action": "dance"}),
	}
}

// turns plays an agent without a desktop, and gives its actions up to the first error.
func turns(t *testing.T, spec Spec, n int) (list []model.Action, err error) {
	agent, _, err := spec.Resolve()
	require.NoError(t, err)
	session, err := agent.Begin(t.Context(), runner.Briefing{})
	require.NoError(t, err)
	defer session.Close()
	screenshot, err := vmctl.EncodePNG(image.NewRGBA(image.Rect(0, 0, 320, 200)))
	require.NoError(t, err)
	for turn := range n {
		seen := runner.Observation{Turn: turn + 1, Message: fmt.Sprint("wish ", turn+1), Screenshot: screenshot, Log: func(string, model.Tokens) {}}
		for action, err := range session.Reply(t.Context(), seen) {
			if err != nil {
				return list, err
			}
			list = append(list, action)
		}
	}
	return list, nil
}

func TestEachAdapterGetsPastTroublesAndTellsWhoseFaultTheRestAre(t *testing.T) {
	for _, v := range scripted {
		t.Run(v.agent, func(t *testing.T) {
			spec := Spec{Agent: v.agent}
			endpoint := chattest.Serve(t, append(v.troubles(), v.reply(false, v.click(0, 0)), v.reply(false, object{"action": "terminate"}))...)
			list, err := turns(t, spec, 2)
			require.NoError(t, err)
			require.Len(t, list, 2)
			assert.Equal(t, []model.ActionType{model.Click, model.Done}, []model.ActionType{list[0].Type, list[1].Type})
			requests := endpoint.Requests()
			require.Len(t, requests, 8)
			assert.Contains(t, requests[7], v.request)
			assert.Contains(t, requests[7], "wish 2")
			assert.NotContains(t, requests[7], "dance")

			chattest.Serve(t, v.reply(false, object{"action": "dance"}))
			_, err = turns(t, spec, 1)
			assert.ErrorContains(t, err, "3 replies in a row could not be used")
			assert.NotErrorIs(t, err, chat.ErrEndpoint)

			for _, broken := range []http.HandlerFunc{chattest.Status(401), chattest.Status(500), chattest.Rubbish, chattest.JSON(nil)} {
				chattest.Serve(t, broken)
				_, err = turns(t, spec, 1)
				assert.ErrorIs(t, err, chat.ErrEndpoint)
			}
		})
	}
}

// calcTurns do the shipped task, as a model that is interrupted after five turns would.
func calcTurns(click func(x, y int) object) [][]object {
	write := func(text string) object { return object{"action": "type", "text": text} }
	key := func(keys string) object { return object{"action": "key", "text": keys} }
	var formulas string
	for row := 2; row <= 11; row++ {
		formulas += fmt.Sprintf("=C%d*D%d\n", row, row)
	}
	return [][]object{
		{click(474, 199)}, {write("Total\n")}, {write(formulas)}, {key("ctrl+home")}, {key("down")},
		{key("alt+v")}, {key("r")}, {key("ctrl+s")}, {{"action": "terminate", "status": "success"}},
	}
}

func play(t *testing.T, spec Spec, path string) (runner.Result, *model.Run) {
	agent, conduct, err := spec.Resolve()
	require.NoError(t, err)
	runs := model.OpenRuns(t.TempDir())
	result, err := runner.Episode(t.Context(), runner.EpisodeOptions{
		Pack: tasktest.Open(t, path), Agent: agent, Conduct: conduct, Provider: desktoptest.Sandbox(t), Runs: runs,
	})
	require.NoError(t, err)
	run, err := runs.Load(result.Run)
	require.NoError(t, err, result.Reason)
	return result, run
}

const calcTask = "../../tasks/calc/order-totals"

func longOnly(t *testing.T) {
	if os.Getenv("STUDIO_LONG") != "1" {
		t.Skip("set STUDIO_LONG=1")
	}
}

func TestEachAdapterDoesTheCalcTask(t *testing.T) {
	for i, v := range scripted {
		t.Run(v.agent, func(t *testing.T) {
			if i > 0 {
				longOnly(t)
			}
			answers := v.troubles()
			for _, uses := range calcTurns(v.click) {
				answers = append(answers, v.reply(false, uses...))
			}
			chattest.Serve(t, answers...)
			result, run := play(t, Spec{Agent: v.agent}, calcTask)
			require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
			assert.Equal(t, model.Tokens{In: 1100, Out: 110}, result.Tokens)
			assert.Equal(t, model.StepCount, result.Phases[0].EndedBy)
			assert.Contains(t, run.Steps[0].Reply, musing)
		})
	}
}

const bareTask = "screen: 800x600\nchecks: [{name: Home, expr: 'exists(\"~\")'}]\n"

func TestARefusedKeyIsAnErrorThatDoesNotShowIt(t *testing.T) {
	chattest.Serve(t, chattest.Status(401))
	result, _ := play(t, Spec{Agent: "openai:any"}, tasktest.Write(t, "bare", bareTask+"phases: [{say: Go.}]", nil))
	assert.Equal(t, model.VerdictError, result.Verdict)
	assert.True(t, result.Unstarted)
	assert.Contains(t, result.Reason, "status 401")
	assert.NotContains(t, result.Reason, chattest.Key)
}

func TestAModelSpeaksForTheUserAndItsBadRepliesAreSurvived(t *testing.T) {
	say := func(text string) http.HandlerFunc { return chattest.Completion(text, "stop") }
	endpoint := chattest.Serve(t, say("eyes"), say("Yes."), say("```json\n{\"message\": \"Now the second, please\"}\n```"), say("[1"))
	result, run := play(t, Spec{
		Agent: `exec:for a in '' '' '"DONE"' '"DONE"'; do read -r turn; echo "{\"actions\": [$a]}"; done`, User: "openai:any",
	}, tasktest.Write(t, "bare", bareTask+"persona: {style: terse}\nphases: [{say: First., until: llm_judge}, {say: Second.}, {say: Third.}]", nil))
	require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	require.Len(t, run.Messages, 3)
	assert.Equal(t, model.Message{Role: "user", Text: "Now the second, please", Phase: 1, Turn: 3}, run.Messages[1])
	assert.Equal(t, "Third.", run.Messages[2].Text)
	assert.Contains(t, result.Reason, "said as written")
	assert.Contains(t, endpoint.Requests()[2], "terse")
	assert.NotContains(t, endpoint.Requests()[2], "Third.")
}
