package report

import (
	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/theme"
)

// Review is a review status's icon, colour and words.
func Review(status model.ReviewStatus) (theme.Icon, fyne.ThemeColorName, string) {
	switch status {
	case model.Approved:
		return theme.IconShield, theme.Success, "Approved"
	case model.ChangesAsked:
		return theme.IconFlag, theme.Danger, "Changes asked"
	case model.ApprovalLapsed:
		return theme.IconBusy, theme.Warning, "Approval lapsed"
	case model.Revised:
		return theme.IconEdit, theme.Accent, "Revised"
	case model.ReviewUnreadable:
		return theme.IconWarning, theme.Warning, "Review blocked"
	case model.ReviewPending:
		return theme.IconBusy, theme.Muted, "Checking"
	default:
		return theme.IconCircle, theme.Muted, "Not reviewed"
	}
}
