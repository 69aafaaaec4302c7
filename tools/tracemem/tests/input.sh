# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154
# Part of run.sh: captures that were edited or damaged, and wrong command lines.

for capture in v1-kernel v1-estimate v2-estimate; do
	wanted=$(all_views $capture)
	while read -r name script; do
		edited $capture
		find x -type f -exec perl -0777 -i -pe "$script" {} +
		is "$capture with $name" "$(all_views x)" "$wanted"
	done <<-'END'
		CRLF s/\n/\r\n/g
		CRCRLF s/\n/\r\r\n/g
		trailing-blanks s/\n/ \t\n/g
		no-last-newline s/\n\z//
		BOM $_ = "\xef\xbb\xbf$_"
	END
done

while IFS='|' read -r name part script; do
	edited v2-estimate
	perl -0777 -i -pe "$script" x/proc/meminfo
	refused "$name" 1 "x/proc/meminfo $part" x
done <<-'END'
	UTF-16LE|has NUL bytes, as UTF-16 does; save it as UTF-8|s/(.)/$1\0/gs; $_ = "\xff\xfe$_"
	UTF-16BE|has NUL bytes, as UTF-16 does; save it as UTF-8|s/(.)/\0$1/gs; $_ = "\xfe\xff$_"
	an end mark|ends in Ctrl-Z, the end mark of DOS; delete that byte|$_ .= "\x1a"
END

# One file of each name is taken away, and then filled with rubbish.
edited v1-kernel
while read -r file; do
	mv "$file" kept
	refused "without ${file##*/}" 1 "$file is missing" x
	printf 'rubbish\0\n' >"$file"
	[[ $file =~ snapshot$|latency$ ]] || refused "rubbish in ${file##*/}" 1 'damaged capture' x capture never
	mv kept "$file"
done < <(find x/{proc*,sys/devices} "x/$T"/{instances/uneven,events,trace_stats} -type f |
	sort | awk -F/ '!seen[$NF]++')

for file in tracemem-capture processes $T/trace_stats/{total,instance}_memory_kb $T/per_cpu/cpu0/stats; do
	edited v1-kernel
	head -n 5 "v1-kernel/$file" >"x/$file"
	refused "${file##*/} cut short" 1 'damaged capture' x
done

# Since version 2, one file of each name loses its last character.
edited v2-estimate
while read -r file; do
	cp "$file" kept
	perl -0777 -i -pe 's/\S\s*\z//' "$file"
	refused "the end of ${file##*/}" 1 "$file is cut short" x
	mv kept "$file"
done < <(find x -type f -size +0 ! -name tracemem-capture | sort | awk -F/ '!seen[$NF]++')

edited v1-kernel
sed -i 's/^version: 1/version: 4/' x/tracemem-capture
refused 'a later version' 1 'capture of version 4, and this tracemem reads up to 3; upgrade it' x
tar -czf x.tar.gz v1-kernel
refused 'an archive' 1 'unpack it (tar -xf x.tar.gz)' x.tar.gz
refused 'no capture' 1 'is not a capture' nowhere

edited v1-kernel
ln -sf /dev/zero "x/$T/tracing_on"
refused 'a link is not followed' 1 'cannot read' x
rm "x/$T/tracing_on"
mkfifo "x/$T/tracing_on"
refused 'a FIFO does not hang it' 1 'damaged capture' x

edited v1-kernel
total=$(on x --json | jq .memory_kb.total)
sed -i "s/^total:.*/total: $((total + 40))/; \$a later_mem: 40" "x/$T/trace_stats/total_memory_kb"
sed -i '1s/^/later_mem /; 2,$s/^/4 /' "x/$T/trace_stats/instance_memory_kb"
is 'an unknown key is carried along' \
	"$(on x --json | jq -c '[.memory_kb, .instances[0], .shared_kb | .later_mem]')" '[40,4,12]'

edited v1-kernel
rm -r x/{tracemem-capture,processes,sys/devices} "x/$T/instances/idle"
is 'a tree copied by hand, from which an instance vanished' \
	"$(on x -rn -B idle -B stopped -o INSTANCE,STATE 2>/dev/null | xargs)" 'idle - stopped stopped'
is 'without processes, holders are unknown' \
	"$(on x --json | jq -c '[.holders_known, .instances[0].holders_known]') $(on x advise | grep -c rmdir)" \
	'[false,false] 0'
is 'it still knows the page size' "$(on x lost --json | jq .explained_kb.per_cpu_free)" \
	"$(on v1-kernel lost --json | jq .explained_kb.per_cpu_free)"

# As on a kernel that has only the first patches of the series.
edited v1-kernel
rm x/tracemem-capture "x/$T"/trace_stats/{instance,page}_memory_kb
is 'without instance_memory_kb, the rows are estimates and say so' \
	"$(on x --json | jq -c '[.memory_kb.total, .instances[0].buffers_mem, any(.warnings[]; test("estimated"))]')" \
	"$(on v1-kernel --json | jq -c '[.memory_kb.total, .instances[0].buffers_mem, true]')"

edited v1-estimate
sed -i 's/^\(oldest event\|now\) ts:.*/\1 ts: 12345/' "x/$T"/instances/busy/per_cpu/*/stats
is 'a clock of ticks gives no rate' "$(on x advise --json | jq -c .history)" '[{"instance":"busy"}]'

edited v1-kernel
mkdir -p x/sys/block/zram0
echo '8192000 4096 2048000 0 0 0 0 0 0' >x/sys/block/zram0/mm_stat
is 'zram is not lost' $(($(on v1-kernel lost --json | jq .lost_kb) - $(on x lost --json | jq .lost_kb))) 2000

# grown_by FIELD KB: how much less is lost, and unexplained, with that line in meminfo.
grown_by() {
	edited v2-estimate
	sed -i "/^$1:/d; \$a $1:  0000000$2 kB" x/proc/meminfo
	{ on v2-estimate lost --json && on x lost --json; } |
		jq -rs '"\(.[0].lost_kb - .[1].lost_kb) \(.[0].unexplained_kb - .[1].unexplained_kb)"'
}
for field in SwapCached SecPageTables; do is "$field is not lost" "$(grown_by $field 100)" '100 100'; done
for field in Zswap Balloon GPUActive GPUReclaim GpuTotal; do is "$field is explained" "$(grown_by $field 100)" '0 100'; done
is 'a field with a longer name is another' "$(grown_by GpuTotalUsed 100)" '0 0'

edited v2-estimate
mkdir -p x/sys/kernel/{mm/cma/{reserved,hugetlb0},dmabuf/buffers/7}
echo 300 | tee x/sys/kernel/mm/cma/{reserved,hugetlb0}/alloc_pages_success >/dev/null
echo 100 | tee x/sys/kernel/mm/cma/{reserved,hugetlb0}/release_pages_success >/dev/null
echo 8192 >x/sys/kernel/dmabuf/buffers/7/size
is 'CMA and DMA buffers' "$(on x lost --json | jq -c '.accounted_kb | [.cma, .dma_buf]')" '[800,8]'

# dma_buf_kb: of x, and of a capture of it.
dma_buf_kb() {
	rm -rf again
	on x capture again 2>/dev/null
	for root in x again; do on $root lost --json | jq .accounted_kb.dma_buf; done | xargs
}
for exporter in system=8 reserved=0 default_cma_region=0 udmabuf=0; do
	echo "${exporter%=*}" >x/sys/kernel/dmabuf/buffers/7/exporter_name
	is "a DMA buffer of ${exporter%=*} is taken once" "$(dma_buf_kb)" "${exporter#*=} ${exporter#*=}"
done
rm -r x/sys/kernel/dmabuf
mkdir -p x/sys/kernel/debug/dma_buf
{
	printf '\nDma-buf Objects:\nsize    \tflags   \tmode    \tcount   \texp_name\tino     \tname\n'
	printf '%s\t00000002\t02080007\t00000001\t%s\t00000009\thunter2\n\tAttached Devices:\nTotal 0 devices attached\n\n' \
		00081920 system 00004096 reserved
	printf '\nTotal 2 objects, 86016 bytes\n'
} >x/sys/kernel/debug/dma_buf/bufinfo
is 'without sysfs, debugfs lists them' "$(dma_buf_kb) [$(grep -rl hunter2 again)]" '80 80 []'

# A support archive, which gains one file after another.
mkdir -p sos/{proc,sys/block/zram0} "sos/$T/trace_stats"
terms() {
	on sos lost --json | jq -c '[.source, .accounted_kb.kernel, .accounted_kb.zram, (.explained_kb | .per_cpu_free, .tracing, .perf)]'
}
for capture in v1-16k-pages v1-estimate; do
	read -r kernel free < <(on $capture lost --json | jq -r '"\(.accounted_kb.kernel) \(.explained_kb.per_cpu_free)"')
	cp $capture/proc/{meminfo,zoneinfo} sos/proc
	is "the size of a page follows from the meminfo of $capture" "$(on sos lost --json | jq .explained_kb.per_cpu_free)" "$free"
done
rm sos/proc/zoneinfo
is 'meminfo alone' "$(terms)" "[\"none\",$kernel,0,null,null,null]"
is 'nor is the part of tracing known' "$(on sos lost --json | jq .page_memory_kb)" null
is 'its table and metrics give no 0 for unknown' \
	"$(on sos lost | grep -c ' unknown$') $(on sos lost --prometheus | grep -c -e '"tracing"' -e '"perf"')" '4 0'
cp v1-estimate/proc/zoneinfo sos/proc
echo '8192000 4096 2048000 0 0 0 0 0 0' >sos/sys/block/zram0/mm_stat
echo 1234 >"sos/$T/trace_stats/page_memory_kb"
echo '0x1-0x2 8192 bpf_prog_alloc+0x1/0x2 pages=1 vmalloc' >sos/proc/vmallocinfo
stacks=$(awk '$1 == "KernelStack:" { print $2 }' sos/proc/meminfo)
is 'each further file adds its term' "$(terms)" "[\"kernel\",$((kernel + stacks)),2000,$free,1234,null]"
refused 'only lost reads it' 1 "only 'tracemem lost' can read it" sos
rm -r sos/proc/vmallocinfo "sos/$T"
mkdir sos/sys/kernel/debug
cp -r "v1-estimate/$T" sos/sys/kernel/debug
is 'tracefs below debugfs' "$(terms)" "[\"estimate\",$kernel,2000,$free,$(on v1-estimate --json | jq .page_memory_kb),0]"

edited v1-kernel
sed -i 's/^SwapCached:.*/SwapCached: 5000 kB/' x/proc/meminfo
is 'version 1 has the same formula' $(($(on v1-kernel lost --json | jq .lost_kb) - $(on x lost --json | jq .lost_kb))) 5000

for name in busy/ instances/busy /sys/kernel/tracing/instances/busy/; do
	is "--instance $name" "$(on v1-kernel -rn -o INSTANCE -B $name 2>/dev/null)" busy
done

mkdir used
echo precious >used/file
refused 'a directory in use is left alone' 1 'is not empty' v1-kernel capture used
is 'with its file' "$(ls used) $(<used/file)" 'file precious'
is 'a full disk' "$(on v1-kernel 2>&1 >/dev/full | grep -c 'cannot write')" 1

while IFS='|' read -r arguments part; do
	# shellcheck disable=SC2086
	refused "tracemem $arguments" 2 "$part" v1-kernel $arguments
done <<-'END'
	frob|no command 'frob'
	--frob|no option --frob
	-Z|no option -Z
	--max|--max needs a value
	--max 1,5G|give a size
	--max-all 101%|such as 5%
	--with-lost|add --prometheus
	-o NAME|no column 'NAME'
	--json --prometheus|choose one
	--json -o TOTAL|leave it out
	lost --seconds 3|does not go with 'lost'
	watch -i 0|give a time
	capture|needs a new directory
	lost more|one word too many
END
refused 'an instance that is not there' 1 "no instance 'a\x0ab'" v1-kernel -B $'a\nb'
