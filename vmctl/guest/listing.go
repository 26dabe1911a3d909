package guest

import "deskstudio/model"

// CheckListing says what is wrong with a guest's list of files, for any kind of guest access.
func CheckListing(entries []model.Entry, extent model.Extent) error {
	return checkListing(entries, extent)
}
