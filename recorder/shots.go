package recorder

import (
	"fmt"
	"image"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// shotsWaiting bounds the screens held for encoding, at 8 MB each. Only a script outruns it, and is slowed down.
const shotsWaiting = 8

// shots encodes and stores screenshots away from the input's path.
type shots struct {
	queue chan shot
	done  chan struct{}
}

type shot struct {
	frame   *image.RGBA
	version uint64
	then    func(model.Hash)
}

func startShots(store *model.Store, report func(error)) *shots {
	s := &shots{queue: make(chan shot, shotsWaiting), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		var hash model.Hash
		var version uint64
		for next := range s.queue {
			if hash == "" || next.version != version {
				var err error
				if hash, err = storePicture(store, next.frame); err != nil {
					report(fmt.Errorf("keeping a screenshot: %w", err))
				}
				version = next.version
			}
			next.then(hash)
		}
	}()
	return s
}

// take stores a frame, which must not change afterwards, and passes its hash on.
func (s *shots) take(frame *image.RGBA, version uint64, then func(model.Hash)) {
	s.queue <- shot{frame, version, then}
}

func (s *shots) close() {
	close(s.queue)
	<-s.done
}

func storePicture(store *model.Store, picture *image.RGBA) (model.Hash, error) {
	data, err := vmctl.EncodePNG(picture)
	if err != nil {
		return "", err
	}
	return store.PutBytes(data)
}
