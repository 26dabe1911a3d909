package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/guest/x11"
)

// ServeScreenCalls serves a screen that is already running, on a socket: each connection is one request and its
// response, with no bodies. It ends when the screen has gone.
func ServeScreenCalls(socket string) error {
	screen := sync.OnceValues(func() (*Screen, error) {
		display, err := x11.Open()
		if err != nil {
			return nil, fmt.Errorf("the guest server has no X11 screen (Wayland is not supported): %w", err)
		}
		return NewScreen(display), nil
	})
	_ = os.Remove(socket) // left by a helper that was killed
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	for {
		call, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			if gone := answerScreenCall(call, screen); gone {
				_ = listener.Close()
			}
		}()
	}
}

func answerScreenCall(call net.Conn, screen func() (*Screen, error)) (gone bool) {
	defer call.Close()
	var request wire.Request
	if wire.ReadMessage(call, &request) != nil {
		return false
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = call.Read(make([]byte, 1)) // returns when the caller hangs up
		cancel()
	}()
	var response wire.Response
	var err error
	if request.Op == wire.Processes {
		response.Processes, err = processes()
	} else if s, openErr := screen(); openErr != nil {
		err, gone = openErr, true
	} else {
		response, err = s.do(ctx, request)
	}
	if err != nil {
		response = wire.Response{Fault: wire.FaultOf(err)}
	}
	_ = wire.WriteMessage(call, response)
	return gone || errors.Is(err, vmctl.ErrLost)
}
