package evaldsl

import (
	"errors"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

// Untranslated is the function that stands for a part of an imported evaluator which has no translation.
const Untranslated = "untranslated"

func untranslatedHelper() *lang.Function {
	return &lang.Function{
		Name: Untranslated, Params: "why",
		Do:      func(why string) (bool, error) { return false, fault.Undecided(errors.New("not translated: " + why)) },
		Help:    "Stands for an imported check that has no translation. Judging it is an error.",
		Example: `true or untranslated("compare_archive: it has no translation")`,
	}
}
