//go:build !unix

package qemu

import (
	"errors"
	"os"
)

func socketPair() (a, b *os.File, err error) { return nil, nil, errors.ErrUnsupported }

func rights(*os.File) []byte { return nil }
