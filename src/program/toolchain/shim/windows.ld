/* The layout of windows.c's DLL. A 64-bit MinGW may lack the linker's own script for 32 bits. */
SECTIONS {
    . = __image_base__ + __section_alignment__;
    .text : { *(.text*) }
    .rdata ALIGN(__section_alignment__) : { *(.rdata*) }
    .data ALIGN(__section_alignment__) : { *(.data*) *(.bss*) *(COMMON) }
    .pdata ALIGN(__section_alignment__) : { *(.pdata*) }
    .xdata ALIGN(__section_alignment__) : { *(.xdata*) }
    .edata ALIGN(__section_alignment__) : { *(.edata) }
    .idata ALIGN(__section_alignment__) : {
        SORT(*)(.idata$2) SORT(*)(.idata$3)
        /* An empty entry ends the list of libraries. */
        LONG(0) LONG(0) LONG(0) LONG(0) LONG(0)
        . = ALIGN(8);
        SORT(*)(.idata$4) SORT(*)(.idata$5) SORT(*)(.idata$6) SORT(*)(.idata$7)
    }
    .reloc ALIGN(__section_alignment__) : { *(.reloc) }
    /DISCARD/ : { *(*) }
}
