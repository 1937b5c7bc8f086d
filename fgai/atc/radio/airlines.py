"""Airlines' radiotelephony designators, by ICAO code. They are spelled so that a synthesiser can say them."""

_NAMES = """
AAL American; AAR Asiana; AAY Allegiant; ABW Airbridge Cargo; ACA Air Canada; ADR Adria; AEA Europa
AEE Aegean; AFL Aeroflot; AFR Air France; AIC Air India; AKL Kiribati; ALK Sri Lankan; AMC Air Malta
AMX Aeromexico; ANA All Nippon; ANE Nostrum Air; ANG Niugini; ANZ New Zealand; ARG Argentina; ASA Alaska
ASH Air Shuttle; ASL Air Serbia; ASQ Acey; AUA Austrian; AUI Ukraine International; AVA Avianca; AWE Cactus
AWI Wisconsin; AXM Red Cap; AZA Alitalia; AZU Azul; BAW Speedbird; BBC Bangladesh; BCS Eurotrans
BCY City Ireland; BEE Jersey; BEL Beeline; BER Air Berlin; BOX German Cargo; BTI Air Baltic; CAI Corendon
CAL Dynasty; CCA Air China; CCM Corsica; CEB Cebu; CES China Eastern; CFE Flyer; CFG Condor; CHH Hainan
CJT Cargojet; CKS Connie; CLH Hansaline; CLX Cargolux; CMP Copa; CPA Cathay; CPZ Compass Rose; CRL Corsair
CSA Czech; CSN China Southern; CTN Croatia; CYP Cyprus; DAH Air Algerie; DAL Delta; DLA Dolomiti
DLH Lufthansa; EDV Endeavor; EDW Edelweiss; EIN Shamrock; EJU Alpine; ELY El Al; ENY Envoy; ETD Etihad
ETH Ethiopian; EVA Eva; EWG Eurowings; EXS Channex; EZS Topswiss; EZY Easy; FDB Sky Dubai; FDX Fedex
FFT Frontier; FIN Finnair; FJI Fiji; FLI Faroeline; FXI Faxi; GEC Lufthansa Cargo; GFA Gulf Air
GIA Indonesia; GJS Lindbergh; GLO Gol; GRL Greenland; GTI Giant; GWI Germanwings; HAL Hawaiian; HDA Dragon
HOP Air Hop; HVN Viet Nam; IAW Iraqi; IBB Binter; IBE Iberia; IBS Iberexpress; ICE Iceair; IGO I Fly
IRA Iran Air; JAL Japan Air; JAT Jat; JBU Jet Blue; JIA Blue Streak; JST Jetstar; JZA Jazz; KAC Kuwaiti
KAL Korean Air; KLC City; KLM K L M; KQA Kenya; KZR Astanaline; LAN Lan; LGL Luxair; LNI Lion Inter
LOG Logan; LOT Lot; LZB Flying Bulgaria; MAS Malaysian; MAU Air Mauritius; MDG Air Madagascar; MEA Cedar Jet
MPH Martinair; MSR Egyptair; NAX Nor Shuttle; NCA Nippon Cargo; NKS Spirit Wings; OAL Olympic; OMA Oman Air
PAC Polar; PAL Philippine; PDT Piedmont; PGT Sunturk; PIA Pakistan; QFA Qantas; QLK Q Link; QTR Qatari
QXE Horizon; RAM Royal Air Maroc; RBA Brunei; RJA Jordanian; ROT Tarom; RPA Brickyard; RWD Rwandair; RXA Rex
RYR Ryanair; RZO Air Azores; SAA Springbok; SAS Scandinavian; SAT Sata; SBI Siberian; SCX Sun Country
SDM Rossiya; SHT Shuttle; SIA Singapore; SKW Skywest; SLI Costera; SLK Silkair; SVA Saudia; SWA Southwest
SWR Swiss; SXS Sunexpress; TAI Taca; TAM Tam; TAP Air Portugal; TAR Tunair; TAY Quality; TFL Orange
THA Thai; THT Tahiti Airlines; THY Turkish; TOM Tomson; TRA Transavia; TSC Air Transat; TUI Tui Jet
TVF France Soleil; TVS Skytravel; UAE Emirates; UAL United; UPS U P S; UTA U T Air; UZB Uzbek; VIR Virgin
VIV Aeroenlaces; VLG Vueling; VOE Volotea; VOI Volaris; VOZ Velocity; VTA Air Tahiti; WEN Encore
WIF Wideroe; WJA Westjet; WZZ Wizz Air
"""
AIRLINES = dict(entry.strip().split(" ", 1) for entry in _NAMES.strip().replace("\n", ";").split(";"))
