// Tugas pemrograman: Tic Tac Toe
#include <stdio.h>
#include <stdlib.h>

char papan[40];
int ukuran, garis[60][5], jumlahGaris, panjang;

// simpan satu garis kemenangan
void tambahGaris(int awal, int loncat) {
  for (int i = 0; i < panjang; i++) {
    garis[jumlahGaris][i] = awal + i * loncat;
  }
  jumlahGaris++;
}

// buat daftar semua garis, cukup sekali saja
void siapkanGaris() {
  panjang = ukuran == 6 ? 4 : ukuran;
  for (int kotak = 0; kotak < ukuran * ukuran; kotak++) {
    int muatKanan = kotak % ukuran <= ukuran - panjang;
    int muatBawah = kotak / ukuran <= ukuran - panjang;
    if (muatKanan) tambahGaris(kotak, 1);
    if (muatBawah) tambahGaris(kotak, ukuran);
    if (muatKanan && muatBawah) {
      tambahGaris(kotak, ukuran + 1);
      tambahGaris(kotak + panjang - 1, ukuran - 1);
    }
  }
}

// hasilnya tanda pemenang, 'S' kalau seri, 0 kalau belum selesai
char ResultChecking() {
  for (int g = 0; g < jumlahGaris; g++) {
    char tanda = papan[garis[g][0]];
    for (int i = 1; i < panjang; i++) {
      if (papan[garis[g][i]] != tanda) tanda = 0;
    }
    if (tanda) return tanda;
  }
  for (int kotak = 0; kotak < ukuran * ukuran; kotak++) {
    if (!papan[kotak]) return 0;
  }
  return 'S';
}

// gambar papan
void BoardDawing() {
  const char *kosong = "     |     |     |     |     |     ";
  const char *bawah = "_____|_____|_____|_____|_____|_____";
  int lebar = ukuran * 6 - 1;
  printf("\n\n     %dx%d Tic Tac Toe\n\nPlayer 1 (O)  -  Player 2 (X)\n\n\n", ukuran, ukuran);
  for (int kotak = 0; kotak < ukuran * ukuran; kotak++) {
    if (kotak % ukuran == 0) printf("%.*s\n", lebar, kosong);
    else printf("|");
    if (papan[kotak]) printf("  %c  ", papan[kotak]);
    else printf(" %2d  ", kotak);
    if (kotak == ukuran * ukuran - 1) printf("\n%.*s\n\n", lebar, kosong);
    else if (kotak % ukuran == ukuran - 1) printf("\n%.*s\n", lebar, bawah);
  }
}

// minta nomor kotak sampai benar
int minta(int pemain, const char *awalan) {
  int nomor;
  printf("%sPlayer %d, enter a number: ", awalan, pemain);
  if (scanf("%d", &nomor) != 1) exit(0);
  if (nomor >= 0 && nomor < ukuran * ukuran && !papan[nomor]) return nomor;
  return minta(pemain, "Invalid move! ");
}

int main() {
  int skorO = 0, skorX = 0;
  char lagi, hasil;
  printf("Welcome to play the game!\n");
  while (1) {
    printf("Please choose the board size from 3 to 6: ");
    scanf("%d", &ukuran);
    if (ukuran > 2 && ukuran < 7) break;
  }
  siapkanGaris();
  do {
    for (int i = 0; i < 40; i++) papan[i] = 0;
    BoardDawing();
    for (int giliran = 0; (hasil = ResultChecking()) == 0; giliran = 1 - giliran) {
      papan[minta(giliran + 1, "")] = "OX"[giliran];
      BoardDawing();
    }
    switch (hasil) {
      case 'O': printf("\nPemain 1 menang!"); skorO++; break;
      case 'X': printf("\nPemain 2 menang!"); skorX++; break;
      default: printf("\nPermainan seri!");
    }
    printf("\nMain lagi? (y/t) ");
    scanf("\n%c", &lagi);
  } while (lagi == 'y' || lagi == 'Y');
  printf("\nThe final score is %d - %d", skorO, skorX);
  printf("\nThanks for playing this game!\n");
  return 0;
}
