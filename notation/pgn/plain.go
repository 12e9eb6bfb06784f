package pgn

import "encoding/binary"

// plainMoves is the printer's short cut for a run of moves in export style,
// whose widths are known before they are written. It prints at least a first
// move, and returns the token of the last.
func (p *printer) plainMoves(first int32) int32 {
	p.settle()
	out, line, next := p.out, p.line, int(first)
	narrow := !p.wide || p.columns(line, len(out)) == len(out)-line
	// The run's last move is left out, since what follows may be glued to it.
	for nodes, tokens, text := p.Nodes, p.Tokens, p.Text; narrow && next+1 < len(nodes); next++ {
		node := &nodes[next]
		if gap := nodes[next+1].Token - node.Token; gap > 2 || tokens[node.Token+1].Kind > Move {
			break
		}
		start, size := int(tokens[node.Token].start), int(tokens[node.Token].end-tokens[node.Token].start)
		if size >= 8 || start+8 > len(text) || node.Ply>>1 >= int32(len(numberTexts)) {
			break
		}
		move := binary.LittleEndian.Uint64(text[start : start+8])
		if (move&(ones*0x80)|below(move, '!'))&(1<<(8*size&63)-1) != 0 {
			break
		}
		if number := &numberTexts[uint8(node.Ply>>1)]; node.Ply&1 == 0 {
			out, line = p.word(out, line, number.text, int(number.size))
		}
		out, line = p.word(out, line, move, size)
	}
	if next == int(first) {
		p.move(p.Nodes[first].Token, &p.Tokens[p.Nodes[first].Token])
		return p.Nodes[first].Token
	}
	p.out, p.line, p.text, p.gap, p.soft = out, line, line, None, p.soft[:0]
	return p.Nodes[next-1].Token
}

// word writes up to eight bytes after a space, or on the next line.
func (p *printer) word(out []byte, line int, text uint64, size int) ([]byte, int) {
	if len(out)-line+1+size > p.width {
		out = append(out, p.newline...)
		line = len(out)
	} else {
		out = append(out, ' ')
	}
	return binary.LittleEndian.AppendUint64(out, text)[:len(out)+size], line
}
