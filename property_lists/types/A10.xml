<?xml version="1.0" encoding="UTF-8"?>
<!-- Fairchild Republic A-10. See docs/reference/types.md. -->
<PropertyList>
  <name>A10</name>
  <model>combat/a-10.xml</model>
  <length-m>16.26</length-m>
  <span-m>17.52</span-m>
  <nose-gear-forward-m>5.30</nose-gear-forward-m>
  <main-gear-forward-m>-0.10</main-gear-forward-m>
  <gear-track-m>5.24</gear-track-m>
  <wing-tip> <forward-m>0.90</forward-m> <right-m>8.76</right-m> <up-m>2.15</up-m> </wing-tip>
  <tail-cone> <forward-m>-8.13</forward-m> <up-m>2.10</up-m> </tail-cone>
  <roof-m>2.85</roof-m> <belly-m>0.60</belly-m>
  <min-speed-kt>120</min-speed-kt>
  <approach-speed-kt>130</approach-speed-kt>
  <cruise-speed-kt>300</cruise-speed-kt>
  <max-speed-kt>380</max-speed-kt>
  <acceleration-mps2>2.0</acceleration-mps2>
  <deceleration-mps2>3.0</deceleration-mps2>
  <climb-fpm>6000</climb-fpm>
  <descent-fpm>8000</descent-fpm>
  <ceiling-ft>45000</ceiling-ft>
  <max-bank-deg>72</max-bank-deg>
  <roll-deg-per-s>70</roll-deg-per-s>
  <runway-acceleration-mps2>2.4</runway-acceleration-mps2>
  <endurance-h>3</endurance-h>
  <payload-kg>7260</payload-kg>
  <ammunition>1150</ammunition>
  <role>fighter</role>
  <hit-points>250</hit-points>
  <rounds-per-shot>25</rounds-per-shot>
  <sight-range-m>12000</sight-range-m>
  <weapon-range-m>1800</weapon-range-m>
  <weapon-damage>120</weapon-damage>
  <reload-s>1</reload-s>
  <hit-chance>0.8</hit-chance>
  <shot-speed-mps>1000</shot-speed-mps>
  <engages>vehicle</engages>
  <engages>ship</engages>
  <engages>helicopter</engages>
</PropertyList>
