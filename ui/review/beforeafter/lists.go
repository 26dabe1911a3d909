package beforeafter

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace/sidebyside"
)

// half is one side of a row: a number, a sign and a text, on a wash where it differs.
type half struct {
	*kit.Surface
	number, sign, text *kit.Text
}

func newHalf(numberWidth float32) (*half, fyne.CanvasObject) {
	h := &half{number: kit.Code("").In(theme.Muted).Aligned(fyne.TextAlignTrailing).Clip(), sign: kit.Code(" "), text: kit.Code("").Clip()}
	h.Surface = kit.Panel("", kit.Pad(6, 3, kit.Line(6, kit.Sized(numberWidth, 0, h.number), h.sign, kit.Grow(h.text))))
	return h, kit.Grow(h.Surface)
}

func (h *half) set(number int, text string, marked bool, sign string, color fyne.ThemeColorName) {
	h.number.Text, h.text.Text, h.sign.Text, h.sign.Color, h.Fill = "", text, " ", color, ""
	if number > 0 {
		h.number.Text = strconv.Itoa(number)
	}
	if marked {
		h.sign.Text, h.Fill = sign, theme.Wash(color)
	}
	h.Refresh()
}

// pairRow is a list's item with two halves, under a heading if it has one.
type pairRow struct {
	widget.BaseWidget
	heading       *kit.Text
	before, after *half
	content       fyne.CanvasObject
}

func (r *pairRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.content) }

func pairList(length int, headed bool, set func(int, *pairRow)) fyne.CanvasObject {
	list := widget.NewList(func() int { return length }, func() fyne.CanvasObject {
		r, numberWidth := &pairRow{heading: kit.Code("").In(theme.Muted).Clip()}, float32(40)
		if headed {
			numberWidth = 0
		}
		var left, right fyne.CanvasObject
		r.before, left = newHalf(numberWidth)
		r.after, right = newHalf(numberWidth)
		if r.content = kit.Beside(left, kit.Sized(4, 0, container.NewStack()), right); headed {
			r.content = kit.Pad(8, 3, kit.Column(3, r.heading, r.content))
		}
		r.ExtendBaseWidget(r)
		return r
	}, func(i int, item fyne.CanvasObject) { set(i, item.(*pairRow)) })
	list.HideSeparators = true
	list.OnSelected = func(int) { list.UnselectAll() }
	return framed(theme.Raised, list)
}

func lines(rows []sidebyside.LinePair) fyne.CanvasObject {
	return kit.Column(4, halves("Before", "After", container.NewStack(), container.NewStack()),
		kit.Grow(pairList(len(rows), false, func(i int, r *pairRow) {
			row := rows[i]
			was, is := fromDifference(row.Before.Text, row.After.Text)
			if row == (sidebyside.LinePair{}) {
				was, is = "…", "…"
			}
			r.before.set(row.Before.Number, was, row.Changed && row.Before.Number > 0, "-", theme.Danger)
			r.after.set(row.After.Number, is, row.Changed && row.After.Number > 0, "+", theme.Success)
		})))
}

// fromDifference drops the start that two long texts share, which would push their difference out of sight.
func fromDifference(before, after string) (string, string) {
	const kept = 14
	a, b, same := []rune(before), []rune(after), 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if before != after && same > 2*kept {
		before, after = "…"+string(a[same-kept:]), "…"+string(b[same-kept:])
	}
	visible := strings.NewReplacer("\t", "    ")
	if strings.HasSuffix(before, "\r") != strings.HasSuffix(after, "\r") && before != "" && after != "" {
		visible = strings.NewReplacer("\t", "    ", "\r", `\r`)
	}
	return visible.Replace(before), visible.Replace(after)
}

func factList(c *sidebyside.Comparison) fyne.CanvasObject {
	page := kit.Column(4, kit.Grow(pairList(len(c.Facts), true, func(i int, r *pairRow) {
		fact := c.Facts[i]
		was, is := fromDifference(fact.Before, fact.After)
		r.heading.SetText(fact.Address)
		r.before.set(0, was, was != "", "-", theme.Danger)
		r.after.set(0, is, is != "", "+", theme.Success)
	})))
	if c.MoreFacts > 0 {
		page.Add(kit.Caption(fmt.Sprintf("The first %d are listed, and %d more differ.", len(c.Facts), c.MoreFacts)))
	}
	return page
}
