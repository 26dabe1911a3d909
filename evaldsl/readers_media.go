package evaldsl

import "deskstudio/evaldsl/reader"

func mediaReaders() []*reader.Reader { return nil }
