package yamledit

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Value is what a file should say, with the way it is best written.
type Value struct {
	Kind  yaml.Kind // a scalar, sequence or mapping
	Key   string    // under which its mapping holds it
	Text  string
	Items []*Value

	Bare    bool       // Text is a number or a boolean, and is never quoted
	Prose   bool       // Text goes in a block scalar, not in quotes, when it cannot stand plain
	Default bool       // the key is written only if the file has it already
	Ordered bool       // the order of the mapping's keys means something, and a key may be renamed
	Style   yaml.Style // preferred
}

// Equal reports whether both say the same.
func (v *Value) Equal(other *Value) bool {
	if v == nil || other == nil {
		return v == other
	}
	if v.Kind != other.Kind || v.Key != other.Key || v.Text != other.Text || len(v.Items) != len(other.Items) {
		return false
	}
	for i, item := range v.Items {
		if !item.Equal(other.Items[i]) {
			return false
		}
	}
	return true
}

// content spells out what v says, less its own key.
func (v *Value) content() string {
	var b strings.Builder
	b.WriteString(strconv.Quote(v.Text))
	for _, item := range v.Items {
		b.WriteString("(" + strconv.Quote(item.Key) + item.content() + ")")
	}
	return b.String()
}

func (v *Value) child(key string) *Value {
	for _, item := range v.Items {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// written is the items that a new file would have.
func (v *Value) written() []*Value {
	var items []*Value
	for _, item := range v.Items {
		if !item.Default {
			items = append(items, item)
		}
	}
	return items
}

// styledLike is v with the quoting, brackets and key order that a person gave to old.
func (v *Value) styledLike(old *yaml.Node) *Value {
	if old.Alias != nil {
		old = old.Alias
	}
	if old.Kind != v.Kind || (old.Value == "" && len(old.Content) == 0) {
		return v
	}
	styled := *v
	styled.Style, styled.Items = old.Style, nil
	if v.Kind == yaml.MappingNode && !v.Ordered {
		placed := map[string]bool{}
		for i := 0; i < len(old.Content); i += 2 {
			if item := v.child(old.Content[i].Value); item != nil {
				kept := *item.styledLike(old.Content[i+1])
				kept.Default, placed[item.Key] = false, true
				styled.Items = append(styled.Items, &kept)
			}
		}
		for _, item := range v.Items {
			if !placed[item.Key] {
				styled.Items = append(styled.Items, item)
			}
		}
		return &styled
	}
	byText := map[string]*yaml.Node{}
	for _, node := range old.Content {
		byText[node.Value] = node
	}
	for i, item := range v.Items {
		if same := byText[item.Text]; same != nil && item.Text != "" {
			item = item.styledLike(same)
		} else if v.Kind == yaml.SequenceNode {
			item = item.styledLike(old.Content[min(i, len(old.Content)-1)])
		}
		styled.Items = append(styled.Items, item)
	}
	return &styled
}
