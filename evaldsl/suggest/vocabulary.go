package suggest

import (
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
)

// role is what a fact is to the thing that has it. In something new, only content counts without the instruction's word.
type role int

const (
	roleContent  role = iota
	roleIdentity      // a name that apps make up
	rolePlace
	roleSize
	roleLook // formatting, and how a file is encoded
)

// The names of fields, by role. Any other is content.
const (
	identityFields = "id name"
	placeFields    = "x y z left top right bottom at position location center box bounds inline"
	sizeFields     = "width height size dimensions scale"
	lookFields     = "font font_size bold italic underline strike caps color fill highlight script background style " +
		"align valign wrap indent right_indent first_indent line_spacing line_height space_before space_after rotation " +
		"line line_width stroke stroke_width border borders number_format widths heights legend labelled layout transition " +
		"margin_top margin_bottom margin_left margin_right styles description author " +
		"quality bitrate bits mode encoding profile pixel_format tags " +
		"error_title error on_error prompt prompt_title allow_blank page nodes links opacity fill_opacity stroke_opacity fill_rule cap join anchor"
)

// The names of lists.
const (
	// sequences are read or played in order, although their items may have a place too.
	sequenceLists = "layers tracks clips slides pages sheets"
	// sets have no order that anybody sees.
	setLists = "charts pictures validations conditional_formats comments tables pivots pivot_tables objects materials merges " +
		"bookmarks classes text_boxes collections nodes bin"
	// pieces spell out their owner's text, and are cut afresh by any change of formatting.
	pieceLists = "spans runs"
	// catalogues name their items by what they are.
	catalogueLists = "effects transitions animation bin clips"
	// common items are spoken of everywhere, so a sentence is not about one for naming it.
	commonLists = "paragraphs elements shapes slides sheets objects layers children body"
	// stocks are definitions that apps add as they go, and that show only through what uses them.
	stockLists = "styles"
)

// pageReaders read documents in which something new may stand anywhere unless the instruction says where.
const pageReaders = "xlsx ods docx odt pptx odp"

// labelFields say which item of a list is meant, best first.
var labelFields = []string{"title", "name", "text", "label", "range", "id", "type", "kind", "tag"}

// The words of an instruction that bear on a draft.
var (
	copyWords       = []string{"copy", "copies", "duplicate", "backup", "back up", "restore", "replace", "move", "rename", "collect", "extract"}
	sameLookWords   = []string{"duplicate", "copy", "same format", "same style", "same look", "same font", "formatted like", "match", "like the other"}
	anywhereWords   = []string{"anywhere", "somewhere", "wherever", "any size", "any position", "any place", "does not matter", "up to you"}
	proportionWords = []string{"aspect", "proportion", "ratio", "distort"}
	orderWords      = []string{"first", "last", "after", "before", "between", "above", "below", "top", "bottom", "end", "beginning", "order", "second", "third", "front", "behind", "under", "start"}
	geometryWords   = []string{
		"move", "place", "position", "resize", "size", "scale", "wide", "width", "tall", "high", "height", "align", "centre", "center", "centred", "centered",
		"shift", "offset", "larger", "smaller", "bigger", "enlarge", "shrink", "crop", "distribute", "rotate", "flip", "mirror", "location", "fit", "corner",
		"left", "right", "landscape", "portrait", "swap", "stretch", "px", "cm", "mm", "a3", "a4", "a5", "letter", "x", "y",
		"put", "next to", "beside", "top", "bottom", "above", "below", "up", "down", "twice", "half", "double", "middle", "edge", "snap",
	}
	alignedWords    = []string{"centre", "center", "centred", "centered", "align", "same position", "same place", "same size", "cover", "fill the"}
	namingWords     = []string{"name", "naming", "rename", "call", "title", "id", "label", "sheet", "layer"}
	pictureWords    = []string{"picture", "image", "photo", "logo", "png", "jpg", "jpeg"}
	negationWords   = []string{"no", "not", "without", "remove", "hide", "off", "mute", "drop", "none", "clear", "disable"}
	formulaWords    = []string{"formula", "formulae", "function", "reference", "recalculate", "automatically", "lookup"}
	executableWords = []string{"executable", "runnable", "+x"}
	permissionWords = []string{"permission", "read-only", "readable", "writable", "chmod", "private"}
)

// synonyms gives the other words by which an instruction asks for a field, separated by commas.
func synonyms(field string) string {
	switch field {
	case "align", "valign":
		return "centre,center,centred,centered,justify,justified,alignment,right-aligned,left-aligned"
	case "fill", "background", "highlight":
		return "background,shade,shading,highlight,fill colour,fill color,filled"
	case "color":
		return "colour,red,green,blue,yellow,orange,purple,pink,brown,black,white,grey,gray"
	case "font_size":
		return "pt,point,size"
	case "line", "line_width", "stroke", "stroke_width", "border", "borders":
		return "outline,border,stroke"
	case "number_format":
		return "decimal,currency,percent,percentage,formatted,thousands,date format"
	case "widths":
		return "wide,wider,widen,narrow,narrower,fit,autofit"
	case "heights":
		return "tall,taller,high"
	case "width":
		return "wide"
	case "height":
		return "tall,high"
	case "rotation":
		return "rotate,angle,degree"
	case "strike":
		return "strikethrough,struck"
	case "script":
		return "superscript,subscript"
	case "labelled":
		return "data label,value label"
	case "description":
		return "alt text,alternative text"
	case "bits", "encoding":
		return "bit,depth,pcm,same format"
	case "bitrate":
		return "kbps,kbit,bit rate"
	case "mode":
		return "grayscale,greyscale,indexed,rgb,cmyk"
	case "frozen_rows", "frozen_columns":
		return "freeze,frozen"
	case "on_error":
		return "reject,warn,warning,stop"
	case "audio_codec":
		return "audio,sound,mute,silent"
	case "links":
		return "hyperlink,connect"
	case "delimiter":
		return "comma,semicolon,tab,separator,separated"
	case "opacity", "fill_opacity":
		return "opacity,opaque,transparent,transparency"
	case "alpha":
		return "alpha channel"
	case "dpi":
		return "ppi,resolution"
	case "active_sheet":
		return "active,showing"
	}
	return ""
}

func among(list, name string) bool { return slices.Contains(strings.Fields(list), name) }

// roleOf goes by the fields on a path, the outermost first, and gives the one that decided.
func roleOf(path facts.Path) (role, string) {
	for i, step := range path {
		switch {
		case step.Kind != facts.StepField:
		case among(lookFields, step.Name):
			return roleLook, step.Name
		case among(placeFields, step.Name):
			return rolePlace, step.Name
		case among(sizeFields, step.Name):
			return roleSize, step.Name
		case among(identityFields, step.Name) && i == len(path)-1:
			return roleIdentity, step.Name
		}
	}
	return roleContent, lastField(path)
}

// lastField is the name of the innermost field on a path.
func lastField(path facts.Path) string {
	for _, step := range slices.Backward(path) {
		if step.Kind == facts.StepField {
			return step.Name
		}
	}
	return ""
}
