// Package html reads a web page as a browser parses it, without running its scripts. It imports css, facts, fault and reader.
package html

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	dom "golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/css"
)

const (
	maxBytes = 16 << 20
	maxTags  = 400_000
)

// Page is a whole document.
type Page struct {
	_       facts.Method      `expr:"title" help:"The text of the title element, or empty."`
	_       facts.Method      `expr:"text" help:"The text of the body, without scripts and styles, with single spaces."`
	_       facts.Method      `expr:"select" help:"The elements that match a CSS selector, in order."`
	Doctype string            `expr:"doctype" fact:"incidental" help:"The name in the doctype, or empty."`
	Attrs   map[string]string `expr:"attrs" fact:"sparse" help:"The attributes of the html element, such as lang."`
	Head    *Element          `expr:"head" help:"The head element."`
	Body    *Element          `expr:"body" help:"The body element."`
}

// Element is an element and all in it.
type Element struct {
	Tag      string            `expr:"tag" help:"Its name, in lower case."`
	_        facts.Method      `expr:"id" help:"Its id, or empty."`
	Attrs    map[string]string `expr:"attrs" fact:"sparse" help:"The attributes but for class and style. One such as required is empty, however it was written."`
	Classes  []string          `expr:"classes" fact:"sparse" help:"The class names, sorted."`
	Style    *css.Declarations `expr:"style" fact:"sparse" help:"The declarations of its style attribute, spelt as css gives them; nil without any."`
	Text     string            `expr:"text" fact:"sparse" help:"All the text in it, with single spaces, except in pre and textarea."`
	Sheet    *css.Sheet        `expr:"css" fact:"sparse" help:"The rules of a style element; otherwise nil."`
	Children []*Element        `expr:"children" fact:"sparse" help:"The elements directly in it."`
	_        facts.Method      `expr:"select" help:"The elements in it that match a CSS selector, in order."`
	Label    string            `expr:"label" fact:"id,derived" help:"What tells it from its neighbours when pages are compared."`

	ownText bool   // it has text that is in no child
	class   string // as written
}

// IncidentalField implements facts.Situational: text that is all in the children is their fact.
func (e *Element) IncidentalField(name string) bool { return name == "text" && !e.ownText }

// ID is the id attribute.
func (e *Element) ID() string { return e.Attrs["id"] }

// Title is the page's title.
func (p *Page) Title() string {
	if titles, _ := p.Head.Select("title"); len(titles) > 0 { // the selector is valid
		return titles[0].Text
	}
	return ""
}

// Text is the body's text.
func (p *Page) Text() string { return p.Body.Text }

// Reader is html(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "html", Format: "a web page", Extensions: []string{".html", ".htm", ".xhtml"},
		Help:    "A web page, without its scripts run. Comments, spacing, quotes and the order of attributes do not matter.",
		Example: `len(html("~/site/index.html").select("nav a[href]")) == 2`,
	}, func(in *reader.Input) (*Page, error) {
		if in.Entry.Size > maxBytes {
			return nil, fmt.Errorf("is past the limit of %d MB for a web page", maxBytes>>20)
		}
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		if !utf8.Valid(data) { // then the page's own declaration counts
			encoding, _, _ := charset.DetermineEncoding(data, "")
			if data, err = encoding.NewDecoder().Bytes(data); err != nil {
				return nil, err
			}
		}
		in.Weight += 10 * int64(len(data))
		return Parse(bytes.TrimPrefix(data, []byte("\uFEFF")))
	})
}

// Parse reads a page in UTF-8.
func Parse(data []byte) (*Page, error) {
	tail := data[bytes.LastIndexByte(data, '>')+1:]
	switch _, open, _ := bytes.Cut(tail, []byte("<")); {
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errors.New("is not text")
	case len(open) > 0 && (open[0] == '/' || open[0] == '!' || unicode.IsLetter(rune(open[0]))):
		return nil, errors.New("is cut short: its last tag is never closed")
	case bytes.Count(data, []byte("<")) > maxTags:
		return nil, fmt.Errorf("is past the limit of %d tags", maxTags)
	}
	document, err := dom.Parse(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %s", strings.TrimPrefix(err.Error(), "html: "))
	}
	page := &Page{Head: &Element{Tag: "head"}, Body: &Element{Tag: "body"}}
	for node := range document.ChildNodes() {
		switch node.Type {
		case dom.DoctypeNode:
			page.Doctype = node.Data
		case dom.ElementNode:
			page.fill(node)
		}
	}
	return page, nil
}

func (p *Page) fill(node *dom.Node) {
	root := build(node)
	if p.Attrs = root.Attrs; root.class != "" {
		p.Attrs["class"] = strings.Join(root.Classes, " ")
	}
	for _, part := range root.Children {
		if part.Tag == "head" {
			p.Head = part
		} else if part.Tag != "noframes" {
			p.Body = part
		}
	}
}
